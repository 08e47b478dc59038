/** Tells the work whose time or memory for a row depends on the row: that on texts and lists. */

import { type DataType, laneOfType } from '@ordinaldb/columns';
import { SPAN } from '@ordinaldb/runtime';
import type { Column, Expression } from '../plan/expression.ts';
import type { Pipeline } from './pipeline.ts';
import type { Step } from './steps.ts';

const hasAnyLength = (type: DataType): boolean => type.kind === 'list' || laneOfType(type) === SPAN;

function isUnbounded(expression: Expression | undefined): boolean {
  if (!expression) return false;
  const { kind, type, args } = expression;
  const computes = kind === 'call' || kind === 'cast';
  return (computes && (hasAnyLength(type) || args.some((arg) => hasAnyLength(arg.type)))) || args.some(isUnbounded);
}

function expressionsOf(step: Step): readonly (Expression | undefined)[] {
  if (step.kind === 'filter') return [step.predicate];
  if (step.kind === 'project') return step.assignments.map(({ value }) => value);
  if (step.kind === 'unnest') return [step.list];
  return step.kind === 'probe' ? [step.condition] : [];
}

/** Marks a pipeline that ends in a sink which evaluates some expressions, and copies some columns. */
export function markUnbounded(
  pipeline: Pipeline,
  evaluated: readonly Expression[],
  copied: readonly Column[] = [],
): Pipeline {
  const isSo =
    copied.some(({ type }) => hasAnyLength(type)) ||
    evaluated.some(isUnbounded) ||
    pipeline.steps.some((step) => expressionsOf(step).some(isUnbounded));
  return isSo ? { ...pipeline, isUnbounded: true } : pipeline;
}
