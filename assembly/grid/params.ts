// The records that the caller writes before a search. They lie at fixed addresses, so a field is one load.
import { SearchParams, SearchSpace } from "./records";

const PARAMS = memory.data(offsetof<SearchParams>(), 16);
const SPACE = memory.data(offsetof<SearchSpace>(), 16);

export function paramsAddress(): usize {
  return PARAMS;
}

export function spaceAddress(): usize {
  return SPACE;
}


@inline
export function params(): SearchParams {
  return changetype<SearchParams>(PARAMS);
}


@inline
export function space(): SearchSpace {
  return changetype<SearchSpace>(SPACE);
}
