/** Functions that are defined by a SQL expression, in which `a`, `b` and `c` are the arguments. */

import type { Expression } from '@ordinaldb/exec';
import { OrdinalError } from '@ordinaldb/runtime';
import { Cursor } from '../parser/cursor.ts';
import { parseExpression } from '../parser/expression.ts';
import { positionOf, Source } from '../source.ts';
import type { Context } from './context.ts';
import { bindExpression } from './expression.ts';
import { Namespace } from './namespace.ts';
import { tableScope } from './scope.ts';

export function macro(sql: string): (args: readonly Expression[], context: Context) => Expression {
  return (args, context) => {
    const source = new Source(sql);
    const names = Namespace.ofTable(
      undefined,
      args.map((value, index) => ({ name: 'abc'[index], value })),
    );
    try {
      return bindExpression(
        parseExpression(new Cursor(source)),
        tableScope(context.ofText(source), 'a function', names),
      );
    } catch (error) {
      // The place to point at is the call, not the definition.
      if (!(error instanceof OrdinalError)) throw error;
      throw new OrdinalError(error.code, positionOf(error)?.message ?? error.message);
    }
  };
}
