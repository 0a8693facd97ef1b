// assembly/grid/constants.ts says how a portal's number is made up.
import { BLOCK_SHIFT, GROUP_SHIFT, LEFT_SIDE, LINK_ENDS } from "../../../assembly/grid/constants";

export function firstPortalOf(block: number, group: number): number {
  return (block << BLOCK_SHIFT) | (group << GROUP_SHIFT);
}

export function groupOf(portal: number): number {
  return (portal >> GROUP_SHIFT) & 3;
}

/** A portal leads on into the block by which it was not reached. */
export function blockEntered(portal: number, via: number, blocksAcross: number): number {
  const own = portal >> BLOCK_SHIFT;
  if (via !== own || groupOf(portal) === LINK_ENDS) return own;
  return own - (groupOf(portal) === LEFT_SIDE ? 1 : blocksAcross);
}
