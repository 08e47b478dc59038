import type { DataType } from '@ordinaldb/columns';
import { type Column, type ColumnId, columnsOf, type Expression, type Lambda, mapArgs } from './expression.ts';

/** A lambda's body reads no other column, so these need differ only by place. Lambdas that are written alike are then equal. */
export function lambdaParameter(index: number, name: string, type: DataType): Column {
  return { kind: 'column', type, args: [], id: (-1 - index) as ColumnId, name };
}

/** Makes a parameter of whatever else the body reads, and gives those as `captured`: they go last among the call's arguments. */
export function closeLambda(written: readonly Column[], body: Expression): { lambda: Lambda; captured: Expression[] } {
  const outer = columnsOf([body]).filter(({ id }) => !written.some((own) => own.id === id));
  const sources: Expression[] = [...written, ...outer];
  const parameterAt = (index: number): Column => {
    const source = sources[index];
    return lambdaParameter(index, source.kind === 'column' ? source.name : 'value', source.type);
  };
  const close = (node: Expression): Expression => {
    if (node.kind === 'parameter' || node.kind === 'subquery') return parameterAt(sources.push(node) - 1);
    if (node.kind !== 'column') return mapArgs(node, close);
    const index = sources.findIndex((source) => source.kind === 'column' && source.id === node.id);
    return index < 0 ? node : parameterAt(index);
  };
  const closed = close(body);
  const parameters = sources.map((_, index) => parameterAt(index));
  return {
    lambda: { parameters, writtenCount: written.length, body: closed },
    captured: sources.slice(written.length),
  };
}
