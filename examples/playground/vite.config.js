// In kB. The one script holds the whole library, the level readers, and the text of the code panels.
export default { build: { chunkSizeWarningLimit: 1000 } };
