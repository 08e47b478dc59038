import { loadSchema, quoted, type Schema } from './api.ts';
import { box, button, element, failure, tabs } from './dom.ts';
import { Explorer } from './explorer.ts';
import { Workbench } from './workbench.ts';

let schema: Schema = new Map();
let table: string | undefined;
const sidebar = element('nav', { ariaLabel: 'Tables' });
const stage = element('main');
const workbench = new Workbench(showTables);
const explorer = new Explorer();

const pages = tabs(['SQL', 'Explore'], (page) => {
  stage.replaceChildren(page === 'SQL' ? workbench.root : explorer.root);
  table ??= [...schema.keys()][0];
  if (page === 'Explore' && table) void explorer.open(table, schema);
});

function pick(name: string): Promise<void> {
  table = name;
  return explorer.root.isConnected
    ? explorer.open(name, schema)
    : workbench.run(`SELECT * FROM ${quoted(name)} LIMIT 1000`);
}

async function showTables(): Promise<void> {
  try {
    schema = await loadSchema();
    workbench.schema = schema;
    const entries = [...schema].map(([name, columns]) => {
      const lines = columns.map((column) =>
        box('column', element('span', {}, column.name), element('small', {}, column.type)),
      );
      return element(
        'details',
        { open: schema.size <= 3 },
        element(
          'summary',
          {},
          button(name, () => pick(name)),
        ),
        ...lines,
      );
    });
    sidebar.replaceChildren(
      element('h3', {}, 'Tables'),
      ...(entries.length > 0 ? entries : [box('faint', 'There are none yet.')]),
    );
  } catch (error) {
    sidebar.replaceChildren(failure(error));
  }
}

document.body.append(element('header', {}, element('h1', {}, 'ordinaldb'), pages.bar), sidebar, stage);
pages.select('SQL');
await showTables();
