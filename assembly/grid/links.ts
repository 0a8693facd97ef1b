// The links are listed twice, sorted by start and by end, so those of one cell lie together. Each list ends with a link
// of no cell, which stops a loop over them.
import { base, layout } from "./map";
import { Link } from "./records";


@inline
function linkAt(index: i32): Link {
  return changetype<Link>(base + layout().linksAt + index * offsetof<Link>());
}


@inline
export function nextLink(link: Link): Link {
  return changetype<Link>(changetype<usize>(link) + offsetof<Link>());
}

function firstLink(cell: i32, low: i32): Link {
  for (let high = low + layout().linkCount; low < high;) {
    const middle = (low + high) >> 1;
    if (linkAt(middle).cell < cell) low = middle + 1;
    else high = middle;
  }
  return linkAt(low);
}

export function firstLinkFrom(cell: i32): Link {
  return firstLink(cell, 0);
}

export function firstLinkTo(cell: i32): Link {
  return firstLink(cell, layout().linkCount + 1);
}
