/** Signing in to an empty database, and bringing files into it. */

import assert from 'node:assert/strict';
import writeWorkbook from 'write-excel-file/node';
import { fromRoot, startServer } from './harness.mjs';

const TOKEN = 'пароль-密码';

export async function signInAndImport(user) {
  const server = await startServer(':memory:', { token: TOKEN });
  try {
    await signIn(user, server);
    await importFiles(user);
    await importWorkbook(user);
    await answerEveryQuestion(user);
    await user.button('Sign out').click();
    await user.page.getByLabel('token').waitFor();
    assert.equal(await user.page.getByText('sales').count(), 0);
  } finally {
    await server.stop();
  }
}

async function signIn({ page, visit, shows, shoot }, server) {
  await visit('', server);
  await page.getByLabel('token').fill('невірний');
  await page.keyboard.press('Enter');
  await shows('did not accept the token');
  await shoot('sign-in');
  await page.getByLabel('token').fill(TOKEN);
  await page.keyboard.press('Enter');
  await shows('This database has no tables yet');
  await shoot('empty');
}

async function importFiles({ page, button, card, cell, shows, shoot }) {
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(
      new File(['Sales report\n\nday;shop;amount\n01/02/2024;Köln;2,5\n03/04/2024;Bonn;10\n'], 'Sales.csv'),
    );
    return transfer;
  });
  await page.locator('.cm-content').dispatchEvent('drop', { dataTransfer });
  await card('Question').waitFor();
  await shoot('question');
  await card('Question').getByLabel('Dates').selectOption('Day first: 31/12/2024');
  await cell('2024-02-01').waitFor();
  await page.getByRole('columnheader', { name: 'amount DOUBLE' }).waitFor();
  await page
    .getByRole('note')
    .getByText(/skipped/i)
    .first()
    .waitFor();
  await shoot('preview');
  const seeProgress = (route) =>
    page
      .getByRole('progressbar')
      .waitFor()
      .then(() => route.continue());
  await page.route('**/_import?*', seeProgress, { times: 1 });
  await button('Import 2 rows').click();
  await card('shop').getByText('Köln').waitFor();

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Import').click()]);
  await chooser.setFiles(['test/files/sample.parquet', 'node_modules/vega-datasets/data/penguins.json'].map(fromRoot));
  for (const table of ['sample', 'penguins']) {
    await shows(`Import ${table}.`);
    await button(/^Import \d+ rows?$/).click();
    await page.getByRole('heading', { name: table, exact: true }).waitFor();
  }
  await card('Species').getByText('Adelie').waitFor();
  await shoot('imported');
}

async function importWorkbook({ page, button, card, cell }) {
  const sheets = ['North', "Ann's, 'South' side"].map((sheet) => ({
    sheet,
    data: [
      ['region', 'units'],
      [sheet === 'North' ? sheet : 'South', 7],
    ],
  }));
  const buffer = await writeWorkbook(sheets).toBuffer();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Import').click()]);
  await chooser.setFiles({ name: 'regions.xlsx', mimeType: 'application/octet-stream', buffer });
  await card('Question').getByLabel('Sheet').selectOption('North');
  await cell('North').waitFor();
  await page.getByLabel('Sheet').selectOption(sheets[1].sheet);
  await cell('South').waitFor();
  await button('Import 1 row').click();
  await card('region').getByText('South').waitFor();
}

async function answerEveryQuestion({ page, button, card, cell, shoot }) {
  const buffer = Buffer.from('day,note,units\n24/01/15,"a \\" b",7\n23/02/11,short\n');
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button('Import').click()]);
  await chooser.setFiles({ name: 'untidy.csv', mimeType: 'text/csv', buffer });
  await card('Question').getByLabel('A quote inside quotes').selectOption('Follows a backslash');
  await card('Question').getByLabel('Short rows').selectOption('End in NULLs');
  await card('Question').getByLabel('Dates').selectOption('Year first: 24/12/31');
  await cell('2024-01-15').waitFor();
  await page.getByText('Column types').click();
  await page.getByRole('combobox', { name: 'note', exact: true }).selectOption('DATE');
  await page.getByRole('dialog').getByRole('alert').waitFor();
  await page.getByRole('combobox', { name: 'note', exact: true }).selectOption('Detect');
  await page.getByRole('combobox', { name: 'units', exact: true }).selectOption('DECIMAL(18,2)');
  await cell('7.00').waitFor();
  await shoot('answers');
  await button('Import 2 rows').click();
  await card('note').getByText('a " b').waitFor();
}
