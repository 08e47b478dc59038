import { catalogError, tables } from '../catalog.ts';
import { Failure } from '../parts/controls.tsx';
import { exploreTable, route } from '../route.ts';
import { showTable } from '../workbench/tabs.ts';

/** With more tables than this, their columns start folded. */
const UNFOLDED_TABLES = 3;

export function Sidebar({ isOpen, onPick }: { isOpen: boolean; onPick(): void }) {
  const all = tables.value;
  const pick = (name: string): void => {
    onPick();
    if (route.value.page === 'sql') showTable(name);
    else exploreTable(name);
  };
  return (
    <nav aria-label="Tables" class={isOpen ? 'open' : ''}>
      <h3>Tables</h3>
      {catalogError.value && <Failure error={catalogError.value} />}
      {all?.length === 0 && <p class="faint">There are none yet.</p>}
      {all?.map(({ name, columns }) => (
        <details key={name} open={all.length <= UNFOLDED_TABLES}>
          <summary>
            <button type="button" class="plain" title={name} onClick={() => pick(name)}>
              {name}
            </button>
          </summary>
          {columns.map((column) => (
            <div key={column.name} class="column" title={`${column.name} ${column.type}`}>
              <span>{column.name}</span>
              <small>{column.type}</small>
            </div>
          ))}
        </details>
      ))}
    </nav>
  );
}
