/** Names cut to a width, so that no two of them read the same. */

import { type Font, PLAIN, wordsOf } from "./measure";

/** A word of the shared start is worth less than any that follows a difference. */
const SHARED = 1000;

/** Each name as it is if it fits, or else without what it shares with the others. */
export function distinct(names: readonly string[], room: number, font = PLAIN): string[] {
  const unique = [...new Set(names)];
  const long = new Set(unique.filter((name) => font.width(name) > room));
  const forks = long.size ? forksOf(unique) : new Map<string, number[]>();
  const shown = new Map<string, string>();
  const taken = new Set<string>();
  for (const name of unique) {
    const within = (room: number) => cut(name, forks.get(name) ?? [], room, font);
    let text = long.has(name) ? within(room) : name;
    // Names that differ only in spaces, or in more places than there is room for, are numbered.
    for (let n = 2; taken.has(asRead(text)); n++) {
      text = `${within(room - font.width(` #${n}`))} #${n}`;
    }
    taken.add(asRead(text));
    shown.set(name, text);
  }
  return names.map((name) => shown.get(name) as string);
}

function asRead(text: string): string {
  return text.replace(/\s+/g, " ").trim();
}

/** For each name, the places where another that starts like it goes its own way: its forks in a trie. */
function forksOf(names: string[]): Map<string, number[]> {
  const sorted = names.toSorted();
  const forks = new Map(sorted.map((name) => [name, [] as number[]]));
  for (const order of [sorted, sorted.toReversed()]) {
    let places: number[] = [];
    let previous: string[] = [];
    for (const name of order) {
      const letters = [...name];
      let shared = 0;
      while (shared < letters.length && letters[shared] === previous[shared]) shared++;
      places = [...places.filter((place) => place < shared), shared];
      forks.get(name)?.push(...places);
      previous = letters;
    }
  }
  return forks;
}

/** The words at the forks, then those after them, then those at the start, with ellipses between. */
function cut(name: string, forks: number[], room: number, font: Font): string {
  if (font.width(name) <= room) return name;
  const words = wordsOf(name).flatMap((word) => (font.width(word) > 0.7 * room ? [...word] : word));
  let [end, sinceFork] = [0, SHARED];
  const costs = words.map((word) => {
    const start = end;
    end += [...word].length;
    sinceFork = forks.some((fork) => fork > 0 && start <= fork && fork < end) ? 0 : sinceFork + 1;
    return sinceFork;
  });
  const kept = words.map(() => false);
  const spelled = () =>
    words.map((word, at) => (kept[at] ? word : !at || kept[at - 1] ? "…" : "")).join("");
  for (const at of [...words.keys()].sort((a, b) => costs[a] - costs[b] || b - a)) {
    if (costs[at] && at && !kept[at - 1]) continue;
    kept[at] = true;
    kept[at] = font.width(spelled()) <= room;
  }
  return spelled().replace(/[\s_]…/g, "…");
}

const remembered = new WeakMap<readonly string[], Map<string, string[]>>();

/** `distinct`, worked out once for a list that lasts, such as the classes or the features. */
export function shortNames(names: readonly string[], room: number, font = PLAIN): string[] {
  const byRoom = remembered.get(names) ?? new Map<string, string[]>();
  const key = `${room} ${font.size}`;
  const short = byRoom.get(key) ?? distinct(names, room, font);
  remembered.set(names, byRoom.set(key, short));
  return short;
}
