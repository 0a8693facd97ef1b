export interface ChosenFile {
  /** Its name, after those of its folders if it came in one. */
  path: string;
  /** Absent for a folder with no file in it, and for what the browser cannot read. */
  file?: File;
}

/** These hold a tool's own files, often by the thousand. */
const SKIPPED_FOLDER = /^(\.|node_modules$)/;

/** Takes files and folders dropped anywhere on the page, which the browser would leave to show them. */
export function onFilesDropped(open: (files: ChosenFile[]) => void): void {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", async (event) => {
    const items = [...(event.dataTransfer?.items ?? [])].filter(({ kind }) => kind === "file");
    if (items.length === 0) return;
    event.preventDefault();
    open((await Promise.all(items.map(filesOfItem))).flat());
  });
}

async function filesOfItem(item: DataTransferItem): Promise<ChosenFile[]> {
  const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
  if (!entry?.isDirectory) return file ? [{ path: file.name, file }] : [];
  const files = await filesOfEntry(entry);
  return files.length > 0 ? files : [{ path: entry.name }];
}

async function filesOfEntry(entry: FileSystemEntry): Promise<ChosenFile[]> {
  const path = entry.fullPath.slice(1);
  try {
    if (entry.isFile) {
      return [
        { path, file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)) },
      ];
    }
    const children = await childrenOf(entry as FileSystemDirectoryEntry);
    const wanted = children.filter(({ isFile, name }) => isFile || !SKIPPED_FOLDER.test(name));
    return (await Promise.all(wanted.map(filesOfEntry))).flat();
  } catch {
    return [{ path }];
  }
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  // A reader gives a hundred or so at a time.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return children.sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
    children.push(...batch);
  }
}
