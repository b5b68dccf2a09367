import { beforeEach, expect, test, vi } from "vitest";
import { PATIENCE_MS } from "../src/session/link";
import type { Update } from "../src/session/protocol";
import { Session } from "../src/session/session";
import { balanced, columns, opening, update } from "./trees";

const PRUNE = { action: "prune", path: ["v0"] };
const PRUNED = update(1, {
  states: columns([{ id: 1, pruned: 1 }]),
  edits: { kept: 0, added: [PRUNE] },
});

let stored: Map<string, string>;

beforeEach(() => {
  vi.useFakeTimers();
  stored = new Map();
  vi.stubGlobal("localStorage", {
    getItem: (key: string) => stored.get(key) ?? null,
    setItem: (key: string, value: string) => stored.set(key, value),
    removeItem: (key: string) => stored.delete(key),
  });
});

/** A session, and the kernel's end of its model. */
function connect({ fingerprint = "tree", has_edits_file = false, latest = {} } = {}) {
  const traits: Record<string, unknown> = {
    _opening: JSON.stringify({
      about: { fingerprint },
      tools: { has_edits_file },
      update: opening(balanced(2)),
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
      listeners["msg:custom"]({ id: send.mock.lastCall?.[0].id, ...reply });
      await vi.advanceTimersByTimeAsync(0);
    },
    become: (status: string) => listeners.status(null, status),
  };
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

test("a busy kernel makes the score stale, and clicks are not queued behind it", async () => {
  const { session, kernel, send } = connect();
  session.edit("prune", { node: 1 });
  session.edit("prune", { node: 1 });
  expect(session.stale.value).toBe(false);
  vi.advanceTimersByTime(PATIENCE_MS);
  expect(session.stale.value).toBe(true);
  session.edit("prune", { node: 2 });
  expect(send).toHaveBeenCalledTimes(1);
  await kernel.reply({ result: null });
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

test("edits are offered back to the same tree alone, unless a file keeps them", () => {
  connect().kernel.publish(PRUNED);
  expect(connect().session.earlier.value).toEqual([PRUNE]);
  expect(connect({ fingerprint: "other" }).session.earlier.value).toEqual([]);
  expect(connect({ has_edits_file: true }).session.earlier.value).toEqual([]);
});

test("edits that were undone or discarded are not offered", () => {
  const { kernel } = connect();
  kernel.publish(PRUNED);
  kernel.publish(update(2));
  expect(connect().session.earlier.value).toEqual([]);
  connect().kernel.publish(PRUNED);
  connect().session.forgetEarlier();
  expect(connect().session.earlier.value).toEqual([]);
});

test("cells that repeat the first edits leave the rest on offer, until all are repeated", () => {
  const second = update(2, { edits: { kept: 1, added: [{ action: "grow" }] } });
  const { kernel } = connect();
  kernel.publish(PRUNED);
  kernel.publish(second);
  connect().kernel.publish(PRUNED);

  const again = connect();
  again.kernel.publish(PRUNED);
  expect(again.session.earlier.value).toHaveLength(2);
  again.kernel.publish(second);
  expect(again.session.earlier.value).toEqual([]);
});

test("damaged storage is ignored, and full storage is reported", () => {
  stored.set("nbc45:edits:tree", "[{");
  const { session, kernel } = connect();
  expect(session.earlier.value).toEqual([]);
  vi.spyOn(localStorage, "setItem").mockImplementation(() => {
    throw new Error("quota");
  });
  kernel.publish(PRUNED);
  expect(session.unkept.value).toBe(true);
});
