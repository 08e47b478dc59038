/** Control characters, and the marks that break a line or reorder it. */
const CONTROL = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const SHORT_ESCAPES: Readonly<Record<string, string>> = { '\n': '\\n', '\r': '\\r', '\t': '\\t' };

/** Spells out control characters as JSON does, so that text cannot steer a terminal and JSON keeps its meaning. */
export function visible(text: string): string {
  return text.replace(
    CONTROL,
    (control) => SHORT_ESCAPES[control] ?? `\\u${control.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}
