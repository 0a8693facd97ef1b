/** Adding 2^52 leaves a whole number in the low bits, which is quicker than a conversion. */
export const TO_INTEGER = 4503599627370496.0;
