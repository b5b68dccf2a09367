import type { Session } from "../session/session";

export function download(name: string, text: string) {
  const href = URL.createObjectURL(new Blob([text]));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/** Download a file that the kernel writes. */
export function downloadExport(session: Session, name: string) {
  session.ask("export", { name }).then((text) => download(name, text), session.report);
}
