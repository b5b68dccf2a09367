/** The nodes that a search found, and the user's place among them. */
export class Matches {
  constructor(
    readonly ids: number[],
    readonly at = 0,
    /** Whether the present match is gone, which leaves the place just after the one at `at`. */
    private readonly between = false,
  ) {}

  stepped(by: 1 | -1): Matches {
    const step = this.between && by < 0 ? 0 : by;
    return new Matches(this.ids, (this.at + step + this.ids.length) % this.ids.length);
  }

  /** The same place among the matches of the edited tree. */
  renewed(ids: number[]): Matches {
    const left = new Set(ids);
    const kept = this.ids.findLastIndex((id, at) => at <= this.at && left.has(id));
    return new Matches(ids, ids.indexOf(this.ids[kept]), this.between || kept !== this.at);
  }
}
