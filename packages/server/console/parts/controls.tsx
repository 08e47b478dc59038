import type { ComponentChildren } from 'preact';

export const Failure = ({ error }: { error: Error }) => (
  <pre class="failure" role="alert">
    {error.message}
  </pre>
);

export const Notice = ({ children }: { children: ComponentChildren }) => (
  <p class="notice" role="note">
    {children}
  </p>
);

/** Fills a share of the width of its parent, behind the parent's text. */
export const Meter = ({ share }: { share: number }) => <span class="meter" style={{ width: `${100 * share}%` }} />;

interface Choice<Value> {
  readonly value: Value;
  readonly options: readonly (readonly [value: Value, label: string])[];
  onChange(value: Value): void;
}

export function Tabs<Value>({ value, options, onChange }: Choice<Value>) {
  return (
    <div class="tabs" role="tablist">
      {options.map(([each, label]) => (
        <button key={label} type="button" role="tab" aria-selected={each === value} onClick={() => onChange(each)}>
          {label}
        </button>
      ))}
    </div>
  );
}

export function Select<Value>({ label, value, options, onChange }: Choice<Value> & { label: string }) {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        aria-label={label}
        value={options.findIndex(([each]) => each === value)}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex][0])}
      >
        {options.map(([, text], index) => (
          <option key={index} value={index}>
            {text}
          </option>
        ))}
      </select>
    </label>
  );
}
