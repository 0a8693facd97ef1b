import type { ChosenFile } from "./dropped-files";

const PICTURE = /\.(png|jpe?g|gif|bmp|webp|svg|ase|aseprite|psd)$/i;
/** Bytes. Most binary files have a zero among their first few. */
const HEAD = 512;

/** The text of a file. If it has none, this throws an error that names the file and says what it is. */
export async function readChosen({ path, file }: ChosenFile): Promise<string> {
  if (PICTURE.test(path)) throw new Error(`${path} is a picture, and none is needed.`);
  const head = await file
    ?.slice(0, HEAD)
    .text()
    .catch(() => undefined);
  if (!file || head === undefined) throw new Error(`${path} is an empty folder, or cannot be read.`);
  if (head.includes("\0")) throw new Error(`${path} is not UTF-8 text. If it is an archive, unpack it.`);
  const text = await file.text();
  if (text.trim() === "") throw new Error(`${path} is empty.`);
  return text;
}
