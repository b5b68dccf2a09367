import { beforeEach, expect, test, vi } from "vitest";
import type { Kept } from "../src/session/keepsake";
import { PATIENCE_MS } from "../src/session/link";
import type { Edit, Place, Update } from "../src/session/protocol";
import { Session } from "../src/session/session";
import type { Versions } from "../src/session/versions";
import { balanced, columns, opening, update } from "./trees";

const PRUNE = { action: "prune", path: ["v0"] };
const PRUNED = update(1, {
  states: columns([{ id: 1, pruned: 1 }]),
  edits: { kept: 0, added: [PRUNE] },
});

type Options = Partial<Place & { fingerprint: string; latest: object; shown: boolean }>;

let stored: Record<string, string>;
let runs = 0;

beforeEach(() => {
  vi.useFakeTimers();
  stored = Object.create({
    getItem: (key: string) => stored[key] ?? null,
    setItem: (key: string, value: string) => void Reflect.set(stored, key, value),
    removeItem: (key: string) => delete stored[key],
  });
  vi.stubGlobal("localStorage", stored);
});

/** A session, and the kernel's end of its model. */
function connect({ fingerprint = "tree", latest = {}, shown = true, ...place }: Options = {}) {
  vi.advanceTimersByTime(1);
  const here = { notebook: "a.ipynb", cell: "first", run: `run${++runs}.`, ...place };
  const traits: Record<string, unknown> = {
    _opening: JSON.stringify({
      about: { fingerprint },
      tools: { place: here },
      update: opening(balanced(2)),
      speech: { language: "en", settled: true, languages: {}, catalogue: {} },
    }),
    _update: JSON.stringify(latest),
    selected: null,
  };
  const listeners: Record<string, (...args: unknown[]) => void> = {};
  const on = (event: string, listener: () => void) =>
    Object.assign(listeners, { [event]: listener });
  const send = vi.fn();
  const statusChanged = { connect: (listener: () => void) => on("status", listener) };
  const disposed = { connect() {} };
  const model = { get: (name: string) => traits[name], set() {}, save_changes() {}, send, on };
  const session = new Session({
    ...model,
    widget_manager: { kernel: { statusChanged, disposed } },
  } as never);
  const kernel = {
    publish(next: Update) {
      traits._update = JSON.stringify(next);
      listeners["change:_update"]();
    },
    async reply(reply: object) {
      listeners["msg:custom"]({ id: send.mock.lastCall?.[0].id, error: null, ...reply });
      await vi.advanceTimersByTimeAsync(0);
    },
    become: (status: string) => listeners.status(null, status),
  };
  if (shown) session.versions?.show();
  return { session, kernel, send };
}

test("an update replaces only the nodes that it names", () => {
  const { session, kernel } = connect();
  const before = session.nodes.value;
  kernel.publish(PRUNED);
  expect(session.nodes.value[1]).toEqual({ ...before[1], pruned: 1 });
  expect(session.nodes.value[2]).toBe(before[2]);
});

test("after a missed update, the whole tree is asked for", async () => {
  const { session, kernel, send } = connect({ latest: update(3) });
  expect(send.mock.lastCall?.[0].name).toBe("everything");
  await kernel.reply({ result: JSON.stringify({ ...opening(balanced(1)), revision: 3 }) });
  expect([session.revision.value, session.nodes.value.length]).toEqual([3, 3]);
});

test("a selected node that is pruned away is no longer selected", () => {
  const { session, kernel } = connect();
  session.select(3);
  expect(session.selected.value?.id).toBe(3);
  kernel.publish(PRUNED);
  expect(session.selected.value).toBeNull();
});

test("a busy kernel makes the score stale, and further clicks wait their turn", async () => {
  const { session, kernel, send } = connect();
  session.edit("prune", { node: 1 });
  session.edit("prune", { node: 1 });
  expect(session.stale.value).toBe(false);
  vi.advanceTimersByTime(PATIENCE_MS);
  expect(session.stale.value).toBe(true);
  session.edit("prune", { node: 2 });
  expect(send.mock.calls.map(([request]) => request.args.node)).toEqual([1, 2]);
  await kernel.reply({ id: send.mock.calls[0][0].id, result: null });
  expect(session.stale.value).toBe(false);
});

test("an error in the kernel is shown until the next edit", async () => {
  const { session, kernel } = connect();
  session.edit("grow", { node: 3 });
  await kernel.reply({ error: "This leaf is pure." });
  expect(session.error.value).toBe("This leaf is pure.");
  session.edit("undo");
  expect(session.error.value).toBeNull();
});

test("a restart ends the session and what it was waiting for", async () => {
  const { session, kernel } = connect();
  const edit = session.edit("undo");
  kernel.become("restarting");
  expect([await edit, session.stale.value, session.error.value]).toEqual([false, true, null]);
});

test("a channel that cannot send counts as a dead kernel", async () => {
  const { session, send } = connect();
  send.mockImplementation(() => {
    throw new Error("Cannot send");
  });
  await session.edit("undo");
  expect(session.link.gone.value).toBe(true);
});

const [CLICK, OTHER, CODE] = ["click", "other", "code"].map((action) => ({ action }));

/** A run of the cell that ends on some edits. */
function run(edits: Edit[], by_hand = false, options: Options = {}) {
  const { session, kernel } = connect(options);
  kernel.publish(update(1, { edits: { kept: 0, added: edits }, by_hand }));
  return session.versions as Versions;
}

function offered(edits: Edit[] = [], options: Options = {}) {
  return run(edits, false, options).offer.value?.edits;
}

test("the tree last seen is offered however often the cells are run again", () => {
  run([CLICK, CODE], true);
  for (const _ of [1, 2, 3]) expect(offered([CODE])).toEqual([CLICK, CODE]);
  expect(offered([], { fingerprint: "other" })).toBeUndefined();
});

test("a click during the offer loses nothing", () => {
  run([CLICK], true);
  expect(run([OTHER], true).offer.value?.edits).toEqual([CLICK]);
  const { offer, all } = run([]);
  expect(offer.value?.edits).toEqual([OTHER]);
  expect(all.value.map(({ edits }) => edits)).toEqual([[OTHER], [CLICK]]);
});

test("a cell's edit that was undone by hand is offered undone", () => {
  run([], true);
  expect(offered([CODE])).toEqual([]);
});

test("cells that make the tree last seen leave nothing to offer", () => {
  run([OTHER], true);
  run([CLICK], true);
  expect(offered([CLICK])).toBeUndefined();
});

test("another notebook neither replaces the edits nor is offered them", () => {
  const elsewhere = { notebook: "b.ipynb", cell: "second" };
  run([CLICK], true);
  expect(run([OTHER], true, elsewhere).offer.value).toBeNull();
  expect([offered(), offered([], elsewhere)]).toEqual([[CLICK], [OTHER]]);
});

test("a file that is added is offered the browser's edits, but never its own", () => {
  run([CLICK], true);
  expect(offered([CODE], { has_file: true })).toEqual([CLICK]);
  run([OTHER], true, { has_file: true });
  expect(offered([], { has_file: true })).toBeUndefined();
});

test("an explorer that is never shown keeps nothing", () => {
  run([CODE], false, { shown: false });
  expect(Object.keys(stored)).toEqual([]);
});

test("a discarded offer is gone, and no older one takes its place", () => {
  run([OTHER], true);
  run([CLICK], true);
  const versions = run([]);
  versions.declineOffer(versions.offer.value as Kept);
  const { offer, all } = run([]);
  expect([offer.value, all.value.map(({ edits }) => edits)]).toEqual([null, [[OTHER]]]);
});

test("edits stored in format 1 are offered", () => {
  stored["nbc45:edits:tree"] = JSON.stringify([PRUNE]);
  expect(offered([CODE])).toEqual([PRUNE]);
});

test("damaged storage is ignored, and full storage is reported", () => {
  stored["nbc45:edits:tree"] = "[{";
  Object.getPrototypeOf(stored).setItem = () => {
    throw new Error("quota");
  };
  const { offer, unkept } = run([CLICK], true);
  expect([offer.value, unkept.value]).toEqual([null, true]);
});
