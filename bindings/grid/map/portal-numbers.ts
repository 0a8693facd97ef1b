// assembly/grid/constants.ts says how a portal's number is made up.
import { CLUSTER_SHIFT, GROUP_SHIFT, LEFT_SIDE, LINK_ENDS } from "../../../assembly/grid/constants";

export function firstPortalOf(cluster: number, group: number): number {
  return (cluster << CLUSTER_SHIFT) | (group << GROUP_SHIFT);
}

export function groupOf(portal: number): number {
  return (portal >> GROUP_SHIFT) & 3;
}

/** The cluster to cross next: the one on the far side from `via`, across which the portal was reached. */
export function clusterEntered(portal: number, via: number, clustersAcross: number): number {
  const own = portal >> CLUSTER_SHIFT;
  if (via !== own || groupOf(portal) === LINK_ENDS) return own;
  return own - (groupOf(portal) === LEFT_SIDE ? 1 : clustersAcross);
}
