/**
 * The last objects that a build used, which nothing reads. When a full collection leaves a class with no instance, V8 throws
 * away the optimised code that used it, and compiling the libraries again costs several times a whole build.
 */
export const specimens: { axis?: object; clipper?: object; triangulators?: object } = {};
