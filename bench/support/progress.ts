/** Shows one line that the next call replaces; "" clears it. Only a terminal gets it, so that logs stay clean. */
export function showProgress(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text.slice(0, (process.stderr.columns || 80) - 1)}`);
}
