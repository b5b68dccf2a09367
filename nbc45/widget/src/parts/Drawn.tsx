/** Plots and tables as the kernel lays them out for a cell or a report, with users' text escaped. */
export function Drawn({ html }: { html: string }) {
  return <div class="drawn" dangerouslySetInnerHTML={{ __html: html }} />;
}
