import { INTEGER, isNumeric, JSON_TYPE, parseJsonPath, VARCHAR } from '@ordinaldb/columns';
import { JSON_ARRAY, JSON_BOOLEAN, JSON_NUMBER, JSON_STRING } from '@ordinaldb/runtime';
import { call } from '../../functions/scalar/catalog.ts';
import { named } from '../../plan/build.ts';
import { type Column, cast, type Expression, mapArgs, newColumn } from '../../plan/expression.ts';
import { type Aggregate, inputsOf, type Plan, passOn, withInputs } from '../../plan/plan.ts';
import { mapExpressions, readsOf } from '../../plan/walk.ts';
import type { Statistics } from '../statistics.ts';

/** The member of a JSON column that some keys lead to. */
interface Member {
  readonly root: Column;
  readonly keys: readonly string[];
  /** Asks for its column of integers, where it has one, rather than that of texts. */
  readonly isInteger?: boolean;
}

/** A plan that also emits a member's path column, in which these sorts of value occur. */
interface Provided {
  readonly plan: Plan;
  readonly column: Column;
  readonly sorts: number;
}

const readsJson = (node: Expression): boolean => node.type.kind === 'json' || node.args.some(readsJson);

/**
 * A path that every segment stores is read as a column of the scan, and passed up to where it is used.
 *
 *   Aggregate by props ->> 'plan'    =>    Aggregate by props.plan
 *     Scan events: props                     Scan events: props.plan
 */
export function readJsonPaths(node: Plan, statistics: Statistics): Plan {
  if (!readsOf(node).some(readsJson)) return node;
  // A scan's own filter reads the columns that it emits.
  const sources = node.kind === 'scan' ? [node as Plan] : [...inputsOf(node)];
  const fromPath = (
    member: Member | undefined,
    use: (provided: Provided) => Expression | false,
  ): Expression | undefined => {
    for (const [index, source] of sources.entries()) {
      const provided = member && provide(source, member, statistics);
      const value = provided && use(provided);
      if (!value) continue;
      sources[index] = provided.plan;
      return value;
    }
    return undefined;
  };
  const replace = (expression: Expression): Expression =>
    replacement(expression, fromPath) ?? mapArgs(expression, replace);
  const changed = mapExpressions(node, replace);
  if (changed.kind === 'aggregate') return groupingByText({ ...changed, input: sources[0] });
  return changed.kind === 'scan' ? ({ ...sources[0], filter: changed.filter } as Plan) : withInputs(changed, sources);
}

/** JSON that is made of a text is equal just when the text is, and the text has ordinals. */
function groupingByText(plan: Aggregate): Plan {
  const isMadeOfText = (value: Expression): boolean =>
    (value.kind === 'cast'
      ? value.type.kind === 'json' && !value.orNull
      : value.kind === 'call' && value.name === 'to_json') && value.args[0].type.kind === 'varchar';
  if (!plan.keys.some(({ value }) => isMadeOfText(value))) return plan;
  const keys = plan.keys.map((key) => (isMadeOfText(key.value) ? named(key.value.args[0]) : key));
  const shown = plan.keys.map(({ column, value }, index) => ({
    column,
    value: isMadeOfText(value) ? { ...value, args: [keys[index].column] } : column,
  }));
  return {
    kind: 'project',
    input: { ...plan, keys },
    assignments: [...shown, ...passOn(plan.calls.map(({ column }) => column))],
  };
}

/** A path column has what `->>` gives. That also tells what `->` gives, unless a `null` or an escape has been lost. */
function replacement(
  node: Expression,
  fromPath: (member: Member | undefined, use: (provided: Provided) => Expression | false) => Expression | undefined,
): Expression | undefined {
  if (node.kind === 'call' && node.name === 'json_extract_string')
    return fromPath(memberAt(node), ({ column }) => column);
  if (node.kind === 'cast' && isNumeric(node.type)) {
    const [input] = node.args;
    const member = input.kind === 'call' && input.name === 'json_extract_string' ? memberAt(input) : memberOf(input);
    const integer = fromPath(member && { ...member, isInteger: true }, ({ column }) =>
      cast(column, node.type, node.orNull),
    );
    if (integer) return integer;
  }
  if (node.kind === 'cast' && !['varchar', 'list'].includes(node.type.kind)) {
    const readsAsText = (sorts: number): boolean => !(isNumeric(node.type) && sorts & JSON_BOOLEAN);
    return fromPath(
      memberOf(node.args[0]),
      ({ column, sorts }) => readsAsText(sorts) && cast(column, node.type, node.orNull),
    );
  }
  return fromPath(memberOf(node), ({ column, sorts }) =>
    sorts === JSON_STRING
      ? call('to_json', [column])
      : !(sorts & ~(JSON_NUMBER | JSON_BOOLEAN | JSON_ARRAY)) && cast(column, JSON_TYPE),
  );
}

function memberOf(value: Expression): Member | undefined {
  if (value.type.kind !== 'json') return undefined;
  if (value.kind === 'column') return { root: value, keys: [] };
  return value.kind === 'call' && value.name === 'json_extract' ? memberAt(value) : undefined;
}

/** Of a call that takes a document and a path. */
function memberAt({ args: [document, path] }: Expression): Member | undefined {
  const parent = memberOf(document);
  if (!parent || path.kind !== 'constant' || typeof path.value !== 'string') return undefined;
  const keys = parseJsonPath(path.value).map((step) =>
    typeof step === 'string' || step.index !== undefined ? undefined : step.key,
  );
  return keys.every((key) => key !== undefined) ? { root: parent.root, keys: [...parent.keys, ...keys] } : undefined;
}

function provide(plan: Plan, member: Member, statistics: Statistics): Provided | undefined {
  const { root, keys, isInteger } = member;
  if (keys.length === 0) return undefined;
  switch (plan.kind) {
    case 'scan': {
      const json = plan.columns.find(({ column }) => column.id === root.id);
      const path = json && statistics.jsonPath(plan.table, json.source, keys);
      const id = path && isInteger ? statistics.integerPath(plan.table, path.id) : path?.id;
      if (!path || id === undefined) return undefined;
      const known = plan.columns.find(({ source }) => source === id)?.column;
      const column = known ?? newColumn([root.name, ...keys].join('.'), isInteger ? INTEGER : VARCHAR);
      return {
        plan: known ? plan : { ...plan, columns: [...plan.columns, { column, source: id }] },
        column,
        sorts: path.sorts,
      };
    }
    case 'project': {
      const value = plan.assignments.find(({ column }) => column.id === root.id)?.value;
      const parent = value && memberOf(value);
      const below =
        parent && provide(plan.input, { root: parent.root, keys: [...parent.keys, ...keys], isInteger }, statistics);
      if (!below) return undefined;
      const others = plan.assignments.filter(({ column }) => column.id !== below.column.id);
      return { ...below, plan: { ...plan, input: below.plan, assignments: [...others, ...passOn([below.column])] } };
    }
    case 'filter':
    case 'join':
    case 'limit':
    case 'series':
    case 'sort':
    case 'topN':
    case 'unnest':
    case 'window': {
      const inputs = inputsOf(plan);
      for (const [index, input] of inputs.entries()) {
        const below = provide(input, member, statistics);
        if (below) return { ...below, plan: withInputs(plan, inputs.with(index, below.plan)) };
      }
      return undefined;
    }
    default:
      return undefined;
  }
}
