import { formatValue, VARCHAR } from '@ordinaldb/columns';
import type { Node } from '../ast.ts';
import type { Command } from '../command.ts';
import { ruleOf, SETTING_NAMES, settingChange, showSetting } from '../settings.ts';
import type { Setting, Show } from '../statement-ast.ts';
import type { Context } from './context.ts';
import type { Relation } from './relation.ts';
import { constantRows } from './schema-tables.ts';
import { constantScope } from './scope.ts';
import { bindConstant } from './values.ts';

export function bindSetting({ name, values, isLocal }: Setting, context: Context): Command {
  const { source } = context;
  if (!name) return { kind: 'reset' };
  const { key } = source.blaming(name, () => ruleOf(name.text));
  if (!values) return { kind: 'reset', keys: key ? [key] : [], isLocal };
  const text = values.map((value) => textOf(value, context)).join(', ');
  return { kind: 'set', settings: source.blaming(values[0], () => settingChange(name.text, text)), isLocal };
}

export function bindShow({ name }: Show, { source, catalog: { settings } }: Context): Relation {
  if (!name)
    return constantRows(
      { name: VARCHAR, setting: VARCHAR },
      SETTING_NAMES.map((one) => [one, showSetting(settings, one)]),
    );
  const value = source.blaming(name, () => showSetting(settings, name.text));
  const column = ['DateStyle', 'IntervalStyle', 'TimeZone'].find(
    (one) => one.toLowerCase() === name.text.toLowerCase(),
  );
  return constantRows({ [column ?? name.text.toLowerCase()]: VARCHAR }, [[value]]);
}

/** A bare word stands for itself. */
function textOf(node: Node, context: Context): string {
  if (node.kind === 'column' && !node.table) return node.name.text;
  const { value, type } = bindConstant(node, constantScope(context, 'SET'));
  return value === null ? '' : formatValue(value, type);
}
