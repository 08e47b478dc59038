/** Arrays, of the kinds `integers` and `texts`: their functions, lambdas and ARRAY(subquery). */
import { direction } from './calls.mjs';
import { index, inside, losingTotals, pick, shape } from './scope.mjs';

const ITEM_KINDS = { integers: 'integer', texts: 'text' };

/** The order of a set's items is open, so a set is sorted. */
const making = (list, item) => [
  (of) => `[${of(item)}, ${of(item)}]`,
  (of) => `list_concat(${of(list)}, ${of(list)})`,
  (of) => `list_append(${of(list)}, ${of(item)})`,
  (of) => `list_prepend(${of(item)}, ${of(list)})`,
  (of) => `(${of(list)})[2:]`,
  (of) => `list_slice(${of(list)}, (${of('integer')} % 4)::INTEGER, 2)`,
  (of) => `list_sort(${of(list)}, 'DESC', 'NULLS FIRST')`,
  (of) => `list_reverse(${of(list)})`,
  (of) => `list_sort(list_distinct(${of(list)}))`,
  (of) => `list_resize(${of(list)}, 2)`,
  (of) => `list_select(${of(list)}, [2, 1, 5])`,
];

const taking = (list) => [(of) => `(${of(list)})[(${of('integer')} % 4)::INTEGER]`, (of) => `list_max(${of(list)})`];

/** For each kind, ways to compute one from `of(kind)`, which gives another operand each time. */
export const LIST_FUNCTIONS = {
  integers: [...making('integers', 'integer'), (of) => `range((${of('integer')} % 3)::INTEGER)`],
  texts: [...making('texts', 'text'), (of) => `string_split(${of('text')}, 'b')`],
  integer: [
    ...taking('integers'),
    (of) => `len(${of('texts')})`,
    (of) => `list_sum(${of('integers')})::BIGINT`,
    (of) => `list_position(${of('texts')}, ${of('text')})`,
    (of) => `list_unique(${of('integers')})::BIGINT`,
  ],
  text: [...taking('texts'), (of) => `array_to_string(${of('texts')}, '-')`],
  boolean: [
    (of) => `list_contains(${of('integers')}, ${of('integer')})`,
    (of) => `list_has_any(${of('texts')}, ${of('texts')})`,
    (of) => `list_has_all(${of('integers')}, ${of('integers')})`,
  ],
};

/** The scope of a lambda's body, which can hold no subquery. Its parameters are listed often enough to be read. */
function within(scope, ...parameters) {
  const own = parameters.flatMap((parameter) => Array(3).fill({ ...parameter, isLocal: true }));
  return { ...scope, columns: [...own, ...scope.columns], isFull: () => true };
}

/** A value that a lambda or a subquery makes of items. A kind that none gives is left to `otherwise`. */
export function lambdas(tie, otherwise) {
  return shape(
    [index, tie('value'), tie('value'), tie('test'), tie('query'), direction, otherwise],
    (scope, at, source, body, test, query, way, plain, wanted) => {
      const parameter = (kind) => ({ sql: scope.newParameter(), kind });
      const from = pick(Object.keys(ITEM_KINDS), at >> 3);
      const [x, i] = [parameter(ITEM_KINDS[from]), parameter('integer')];
      const list = () => source(scope, from);
      const item = ITEM_KINDS[wanted];
      if (wanted === 'integer') {
        const step = `${i.sql} % 5 + (${body(within(scope, x), 'integer')})::BIGINT`;
        return at % 2 === 0 || from === 'texts'
          ? `len(list_filter(${list()}, lambda ${x.sql}: ${test(within(scope, x))}))`
          : `list_reduce(${list()}::BIGINT[], lambda ${i.sql}, ${x.sql}: ${step}, 0::BIGINT)`;
      }
      if (!item) return plain(scope, wanted);
      const own = parameter(item);
      const forms = [
        () => `list_transform(${list()}, lambda ${x.sql}: ${body(within(scope, x), item)})`,
        () => `list_transform(${list()}, lambda ${x.sql}, ${i.sql}: ${body(within(scope, x, i), item)})`,
        () => `list_filter(${source(scope, wanted)}, lambda ${own.sql}, ${i.sql}: ${test(within(scope, own, i))})`,
        () => `[${body(within(scope, x), item)} FOR ${x.sql} IN ${list()} IF ${test(within(scope, x))}]`,
        () =>
          scope.isFull()
            ? plain(scope, wanted)
            : `ARRAY(SELECT c0 FROM (${query(losingTotals(inside(scope)), [item])}) ${scope.newName()} ORDER BY c0${way})`,
      ];
      return pick(forms, at)();
    },
  );
}
