/** Paths of three bodies among turned crates and barrels, before and after an edit. */
export function walkTheYard(Polygon, NavMesh) {
  const obstacles = Array.from({ length: 144 }, (_, i) => {
    const place = { x: 10 * (i % 12) + 10, y: 10 * Math.floor(i / 12) + 10 };
    return i % 3 === 0 ? { ...place, radius: 2.5 } : Polygon.box(6, 3, { ...place, rotation: i });
  });
  const mesh = new NavMesh({ x: 0, y: 0, width: 130, height: 130 }, obstacles);
  const walk = () => [0, 0.4, 1.1].map((radius) => mesh.findPath({ x: 2, y: 3 }, { x: 127, y: 111 }, { radius }));
  const before = walk();
  mesh.insert(Polygon.box(80, 0, { x: 65, y: 60, rotation: 2.3 }));
  return [...before, ...walk()];
}
