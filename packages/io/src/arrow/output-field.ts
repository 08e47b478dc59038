import type { Field } from '@ordinaldb/storage';

/** A column of a result. */
export interface OutputField extends Field {
  /** Whether Arrow gets it as a dictionary. */
  readonly isDictionary: boolean;
}
