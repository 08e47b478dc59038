// Read by TypeScript and by AssemblyScript, so it keeps to what both languages share.

/** A lane is how one value lies in memory. The integer lanes up to I64 are numbered from narrow to wide. */
export const U8 = 0;
export const U16 = 1;
export const I32 = 2;
export const I64 = 3;
export const I128 = 4;
export const F64 = 5;
/** `start:u32 length:u32`: the address and bytes of a text, or the first item and item count of a list. */
export const SPAN = 6;

/** The outcomes of a comparison, as bits, so that `<=` is `LESS | EQUAL`. */
export const LESS = 1;
export const EQUAL = 2;
export const GREATER = 4;

export const AND = 0;
export const OR = 1;
export const AND_NOT = 2;

export const ADD = 0;
export const SUBTRACT = 1;
export const MULTIPLY = 2;
export const DIVIDE = 3;

/** What is done to one double: five ways to make it whole, and three others. */
export const HALF_AWAY = 0;
export const HALF_EVEN = 1;
export const TO_ZERO = 2;
export const DOWN = 3;
export const UP = 4;
export const ABSOLUTE = 5;
export const NEGATIVE = 6;
export const SQUARE_ROOT = 7;

export const TERMS_PER_GROUP = 16;
export const TERMS_PER_PAGE = 1024;

/** The sorts of JSON value, as bits. A string with an escape in it is a sort of its own. */
export const JSON_NULL = 1;
export const JSON_BOOLEAN = 2;
export const JSON_NUMBER = 4;
export const JSON_STRING = 8;
export const JSON_ESCAPED = 16;
export const JSON_ARRAY = 32;
export const JSON_OBJECT = 64;
