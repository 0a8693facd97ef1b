// An agent's lasting state is a row of doubles and a row of integers, found by its id.

export const X = 0;
export const Y = 1;
export const VELOCITY_X = 2;
export const VELOCITY_Y = 3;
export const RADIUS = 4;
export const SPEED = 5;
export const MASS = 6;
export const ACCELERATION = 7;
/** The velocity that its order asks for. */
export const WISH_X = 8;
export const WISH_Y = 9;
/** The velocity that it makes itself, once it has dodged and given way. Shoves are no part of it. */
export const DRIVE_X = 10;
export const DRIVE_Y = 11;
/** How far off it will turn or stop. It dodges nothing beyond that. */
export const AHEAD = 12;
/** Of two that are in each other's way, the lower rank gives way. */
export const OWN_RANK = 13;
/** The highest of those that it is walking with, so that a stream goes through a door as one. */
export const RANK = 14;
/** The rank that it acts with: that, or the one of whoever it is giving way to. */
export const CLAIM = 15;
/** The seconds for which it will go on giving way. */
export const PAUSE = 16;
/** A unit vector to where its route leads, beyond the next turn or two. */
export const COURSE_X = 17;
export const COURSE_Y = 18;
export const ROW_LENGTH = 19;

export const FLAGS = 0;
/** Agents with one order have one party, and the rest 0. */
export const PARTY = 1;
/** The id of the agent that it follows. */
export const LEADER = 2;
/** The id of an agent that it pressed on in the last substep. */
export const BLOCKER = 3;
/** Its stretch of the list of walls. */
export const FIRST_WALL = 4;
export const END_WALL = 5;
/** Through how many others its rank has come to it. */
export const HOPS = 6;
export const TAG_LENGTH = 7;

export const NOBODY = -1;

// Flags that the bindings set.
export const EXISTS = 1 << 0;
/** An agent that is not awake stays where it is, and costs next to nothing. */
export const AWAKE = 1 << 1;
export const STEERED = 1 << 2;
/** It is on its way out of a wall. */
export const ESCAPING = 1 << 3;
/** That way leads through walls, so they do not hold it. */
export const IGNORES_WALLS = 1 << 4;
/** It has stopped where its party gathers. */
export const GATHERED = 1 << 5;
/** It has been held up, so others give way to it in full. */
export const INSISTS = 1 << 6;
/** It had to give way to one of its own rank and could not, so now it goes first. */
export const HAS_TURN = 1 << 7;
/** The bindings must attend to it in the next substep, even if it is asleep. It does no harm on one that needs none. */
export const ATTENDED = 1 << 8;

// Flags that each substep sets afresh.
export const GIVES_WAY = 1 << 9;
/** It touches a gathered agent of its own party. */
export const BY_MATE = 1 << 10;
/** An agent that stands and cannot be pushed is in its way; with BY_POSTS, several are. */
export const BY_POST = 1 << 11;
export const BY_POSTS = 1 << 12;
export const FINDINGS = GIVES_WAY | BY_MATE | BY_POST | BY_POSTS;

// Flags that only a body has, within a substep.
/** It is deep in a pile of agents that were put on one spot. */
export const BURIED = 1 << 13;
/** It has a drive, or has been shoved. No other body moves. */
export const PRESSED = 1 << 14;

/** A wall is the x and y of its two ends. It holds back only what is on its left, where the cross product is positive. */
export const WALL_LENGTH = 4;

/** Each level of the neighbour grid holds radii up to this many times those of the one before. */
export const LEVEL_RATIO = 3.2;
export const LEVELS = 4;

// Lengths, in radii.

/** The most that an agent walks in one substep, and the most that it moves with shoves. */
export const MAX_STRIDE = 0.4;
export const MAX_SHIFT = 0.6;
/** Agents further apart than this, times the sum of their radii, cannot touch within a substep. */
export const CONTACT_REACH = 1.6;
/** An agent looks at a disc of this radius, which is centred so far ahead. Both are times the sum of the radii. */
export const LOOK_RADIUS = 2.6;
export const LOOK_AHEAD = 1.0;
/** Agents aim to pass each other at this distance, times the sum of their radii. */
export const BERTH = 1.15;

// The places in `numbers`.

/** The length of the substep. */
export const SECONDS = 0;
export const SMALLEST_RADIUS = 1;
export const TOP_SPEED = 2;
/** The disc that `findRuns` covers: its centre, and its radius. */
export const DISC_X = 3;
export const DISC_Y = 4;
export const DISC_RADIUS = 5;
/** The velocity that is being chosen. */
export const CHOICE_X = 6;
export const CHOICE_Y = 7;
/** From a body toward another, and the speed at which their gap may close. */
export const NORMAL_X = 8;
export const NORMAL_Y = 9;
export const ROOM = 10;
export const NUMBERS = 11;

/** `findRuns` gives at most this many. */
export const MAX_RUNS = 512;
