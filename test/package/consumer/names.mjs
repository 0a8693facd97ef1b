// Prints the exports of a file of dist/ that go by another name, and the functions that its errors pass through.
const loaded = await import(`./node_modules/gamestruct/dist/${process.argv[2]}`);
const gamestruct = loaded.default ?? loaded;
const { Grid, Quadtree } = gamestruct;

function framesOf(call) {
  try {
    call();
  } catch ({ stack }) {
    return Array.from(stack.matchAll(/at (.*) \(.*gamestruct.dist/g), ([, name]) => name);
  }
  throw new Error(`${call} did not throw.`);
}

const frames = [
  () => new Grid(-1, 1),
  () => new Grid(4, 4).findPath({ x: 0, y: 0 }, { x: 3, y: 3 }, { turnCost: -1 }),
  () => new Quadtree().insert({ x: 0, y: 0, width: -1, height: 1 }),
].flatMap(framesOf);
const renamed = Object.keys(gamestruct).filter((name) => gamestruct[name].name !== name);
console.log(JSON.stringify({ renamed, frames }));
