/** The width of text, and its lines, known before it is in the document. */

/** Linux's system-ui is often the very wide DejaVu Sans. */
export const FAMILY = '-apple-system, "Segoe UI", Roboto, Arial, sans-serif';

/** A line may end after a space, a joining mark or a Chinese character, but not before a stop. */
const WORD_ENDS = /(?<=[\s_/，、：）\p{Script=Han}]|\p{L}-)(?![\s_,，、：）。])/u;
const BALANCING_STEP = 8;

const pen = globalThis.document?.createElement("canvas").getContext("2d");

export class Font {
  private readonly widths = new Map<string, number>();

  constructor(
    readonly size: number,
    private readonly weight = 400,
  ) {}

  get css(): string {
    return `${this.weight} ${this.size}px ${FAMILY}`;
  }

  /** Letters are measured once each, since measuring 10,000 labels would be slow. */
  width(text: string): number {
    let width = 0;
    for (const letter of text) width += this.widths.get(letter) ?? this.measure(letter);
    return width;
  }

  /** As few lines as fit the room, of about one length, broken between words if that can be. */
  wrap(text: string, room: number): string[] {
    if (this.width(text) <= room) return [text];
    let lines = this.fill(text, room);
    const longestWord = Math.max(...wordsOf(text).map((word) => this.width(word)));
    for (let less = room - BALANCING_STEP; less >= longestWord; less -= BALANCING_STEP) {
      const tighter = this.fill(text, less);
      if (tighter.length > lines.length) break;
      lines = tighter;
    }
    return lines;
  }

  private fill(text: string, room: number): string[] {
    const lines = [""];
    for (const piece of wordsOf(text).flatMap((w) => (this.width(w) > room ? [...w] : w))) {
      const line = lines[lines.length - 1];
      if (line && this.width((line + piece).trimEnd()) > room) lines.push(piece);
      else lines[lines.length - 1] += piece;
    }
    return lines;
  }

  private measure(letter: string): number {
    let width = this.size * (letter > "\u2e7f" ? 1 : 0.56);
    if (pen) {
      pen.font = this.css;
      // Figures are set at one width.
      width = pen.measureText(/\d/.test(letter) ? "0" : letter).width;
    }
    this.widths.set(letter, width);
    return width;
  }
}

export function wordsOf(text: string): string[] {
  return text.split(WORD_ENDS);
}

export const PLAIN = new Font(12);
export const TITLE = new Font(13, 600);
