/** Sizes along a slider or an axis. Small trees matter most, so they get most of the length. */

/** Up to this many leaves, each size has the same room. */
export const SMALL = 20;
const SMALL_SHARE = 0.7;

/** From 0 to 1, for 1 to `most` leaves: even up to `SMALL`, then logarithmic. */
export function placeOfSize(leaves: number, most: number): number {
  if (most <= SMALL / SMALL_SHARE) return (leaves - 1) / Math.max(most - 1, 1);
  if (leaves <= SMALL) return (SMALL_SHARE * (leaves - 1)) / (SMALL - 1);
  return SMALL_SHARE + ((1 - SMALL_SHARE) * Math.log(leaves / SMALL)) / Math.log(most / SMALL);
}

/** The slider's stops: every small size, and as many of the others as there is room for. */
export function stopsOf(sizes: number[]): number[] {
  const most = sizes[sizes.length - 1];
  const room = placeOfSize(2, most) - 1e-9;
  const stops: number[] = [];
  for (const leaves of sizes) {
    const apart = placeOfSize(leaves, most) - placeOfSize(stops.at(-1) ?? 1, most) >= room;
    if (leaves <= SMALL || leaves === most || apart) stops.push(leaves);
  }
  return stops;
}
