import { formatValue, parseBoolean, timeZoneName } from '@ordinaldb/columns';
import { DEFAULT_SETTINGS, JOIN_ORDERS, type Settings } from '@ordinaldb/exec';
import { sizeInBytes, suggest } from '@ordinaldb/runtime';
import type { Node } from '../ast.ts';
import type { Setting } from '../statement-ast.ts';
import type { Context } from './context.ts';
import { constantScope } from './expression.ts';
import { bindConstant } from './values.ts';

/** `read` gives `undefined` for a text that is no value of the setting. */
type Rule = readonly [key: keyof Settings, expected: string, read: (text: string) => unknown];

const SWITCHES = new Map([
  ['on', true],
  ['off', false],
]);
const readSwitch = (text: string): boolean | undefined => SWITCHES.get(text) ?? parseBoolean(text);
const readSize = (text: string): number | undefined => (sizeInBytes(text) >= 0 ? sizeInBytes(text) : undefined);

const RULES = new Map<string, Rule>([
  ['join_order', ['joinOrder', "'cost', 'greedy' or 'written'", (text) => JOIN_ORDERS.find((mode) => mode === text)]],
  ['cte_cache', ['cteCache', 'true or false', readSwitch]],
  ['cte_cache_limit', ['cteCacheLimit', "a size such as '512MB'", readSize]],
  ['timezone', ['timeZone', "the name of a time zone, such as 'Europe/Berlin'", timeZoneName]],
  ['runtime_filters', ['runtimeFilters', 'true or false', readSwitch]],
]);

export function bindSetting({ name, value }: Setting, context: Context): Partial<Settings> {
  const { source } = context;
  const rule = RULES.get(name.text.toLowerCase());
  if (!rule) {
    const names = [...RULES.keys()];
    const hint = suggest(name.text, names) || ` The settings are ${names.join(', ')}.`;
    throw source.error(name, 'BAD_ARGUMENT', `There is no setting "${name.text}".${hint}`);
  }
  const [key, expected, read] = rule;
  if (!value) return { [key]: DEFAULT_SETTINGS[key] };
  const setting = read(textOf(value, context).toLowerCase());
  if (setting === undefined) throw source.error(value, 'BAD_ARGUMENT', `${name.text} must be ${expected}.`);
  return { [key]: setting };
}

/** A bare word stands for itself. */
function textOf(node: Node, context: Context): string {
  if (node.kind === 'column' && !node.table) return node.name.text;
  const { value, type } = bindConstant(node, constantScope(context, 'SET'));
  return value === null ? '' : formatValue(value, type);
}
