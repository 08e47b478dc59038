import fc from 'fast-check';
import { beforeAll, describe, expect, test } from 'vitest';
import { runs } from '../../../test/support/seed.ts';
import { useServer } from '../../server/test/support/server.ts';
import { analyzeText } from '../src/analysis/analyze.ts';
import { Analysis } from '../src/analysis/settings.ts';

const server = useServer();
const MESSAGES = [
  '北京烤鸭很好吃',
  '我们明天去北京',
  '中华人民共和国成立',
  '西安的背景 is nice',
  '烤鸭在北京',
  '下午3点买iPhone15手机和绿茶',
];
const FIELDS = { builtIn: 'pinyin', tokenizer: 'byTokenizer', filter: 'byFilter' };

beforeAll(async () => {
  const analysis = {
    tokenizer: { sounds: { type: 'pinyin', keep_original: true, limit_first_letter_length: 16 } },
    analyzer: {
      byTokenizer: { tokenizer: 'sounds' },
      byFilter: { tokenizer: 'whitespace', filter: ['lowercase', 'pinyin'] },
    },
  };
  const properties = Object.fromEntries(
    Object.entries(FIELDS).map(([name, analyzer]) => [name, { type: 'text', analyzer }]),
  );
  await server.ask('PUT', '/chat', { settings: { analysis }, mappings: { properties } });
  await server.ask(
    'POST',
    '/chat/_bulk',
    MESSAGES.flatMap((text, id) => [{ index: { _id: id } }, { builtIn: text, tokenizer: text, filter: text }]),
  );
});

describe.each(Object.keys(FIELDS))('pinyin as a %s', (field) => {
  test.each([
    ['match_phrase', 'beijing kaoya', [0]],
    ['match_phrase', 'beijing烤鸭', [0]],
    ['match_phrase', 'bj kaoya', [0]],
    ['match_phrase', 'mingtian qu', [1]],
    ['match_phrase', 'kaoya beijing', []],
    ['match_phrase', 'xian de', [3]],
    ['match_phrase', 'beijing is nice', [3]],
    ['match_phrase', '北京', [0, 1, 4]],
    ['match', 'womenmingtianqu', [1]],
    ['match', 'ZhongHuaRenMinGongHeGuo', [2]],
    ['match', 'zhrmghg', [2]],
    ['match', "xi'an", [3]],
    ['match_phrase_prefix', 'mingtian qu beij', [1]],
    ['match_phrase', 'běijīng kǎo yā', [0]],
    ['match_phrase', 'ming2tian1', [1]],
    ['match_phrase', 'lǜchá', [5]],
    ['match_phrase', 'xiawu3dian', [5]],
    ['match_phrase', 'xiawu4dian', []],
    ['match_phrase', 'iphone15shouji', [5]],
  ])('%s %s', async (kind, text, expected) => {
    const { response } = await server.ask('POST', '/chat/_search', {
      sort: '_id',
      query: { [kind]: { [field]: text } },
    });
    expect(response.hits.hits.map(({ _id }) => Number(_id))).toEqual(expected);
  });
});

const JOINED_ONLY = { keep_full_pinyin: false, keep_first_letter: false };
const INITIALS_ONLY = { keep_full_pinyin: false, keep_joined_full_pinyin: false };

test.each([
  [{}, ['北京', 'BEIJING', 'bei', 'bjkyh', 'nice'], ['背景', 'b']],
  [JOINED_ONLY, ['beijing', 'beijingkaoyahenhao', 'beijing kaoya', '北'], ['bei', 'bj', 'beijingyakao']],
  [{ keep_joined_full_pinyin: false }, ['bei', 'beijing'], []],
  [{ keep_joined_full_pinyin: false, none_chinese_pinyin_tokenize: false }, ['bei jing'], ['beijing']],
  [{ limit_first_letter_length: 3 }, ['bjk'], ['bjky', 'bjkyh']],
  [{ keep_separate_first_letter: true }, ['b j'], []],
  [{ keep_original: false }, ['北京', '背景', 'beijing烤鸭'], ['南京']],
  [{ keep_original: false, keep_separate_chinese: true }, ['北京'], ['背景']],
  [{ ...JOINED_ONLY, keep_original: false }, ['背景', '北京烤鸭'], ['北极']],
  [{ ...INITIALS_ONLY, keep_original: false }, ['bj', '北极'], ['beijing', '南京']],
  [{ keep_none_chinese: false }, ['beijing'], ['nice']],
])('pinyin obeys %j', async (options, found, missed) => {
  const analysis = {
    filter: { sounds: { type: 'pinyin', ...options } },
    analyzer: { default: { tokenizer: 'whitespace', filter: 'sounds' } },
  };
  await server.ask('PUT', '/options', { settings: { analysis } });
  await server.ask('POST', '/options/_doc', { body: '北京烤鸭很好吃 Nice' });
  const matched = [];
  for (const body of [...found, ...missed]) {
    const { response } = await server.ask('POST', '/options/_count', { query: { match_phrase: { body } } });
    if (response.count !== 0) matched.push(response.error ?? body);
  }
  const query = { match: { body: { query: found.join(' '), operator: 'and' } } };
  expect((await server.ask('POST', '/options/_count', { query })).response.count).toBe(1);
  await server.ask('DELETE', '/options');
  expect(matched).toEqual(found);
});

test('beside a synonym of several words, each synonym scores by its own rarity', async () => {
  const analysis = {
    filter: { places: { type: 'synonym_graph', synonyms: ['ny, nyc, new york'] } },
    analyzer: { places: { tokenizer: 'standard', filter: 'places' } },
  };
  await server.ask('PUT', '/places', { settings: { analysis } });
  for (const body of ['ny', 'ny nyc', 'ny new york', 'york']) await server.ask('POST', '/places/_doc', { body });
  const scores = async (query) =>
    (await server.ask('POST', '/places/_search', { query })).response.hits.hits.map(({ _score }) => _score);
  const should = ['ny', 'nyc', 'new york'].map((body) => ({ match_phrase: { body } }));
  expect(await scores({ match: { body: { query: 'ny', analyzer: 'places' } } })).toEqual(
    (await scores({ bool: { should } })).map((score) => expect.closeTo(score, 5)),
  );
});

test("SQL's match reads pinyin as a search does", async () => {
  expect((await server.sql("SELECT _id FROM chat WHERE match(filter, 'beijing kaoya', 'phrase')")).rows).toEqual([
    ['0'],
  ]);
});

test('a column that SQL made is cut by the analyzer that a query names', async () => {
  await server.sql("CREATE TABLE notes AS SELECT '我去北京' AS body");
  for (const [analyzer, query] of [
    ['cjk', '北京'],
    ['pinyin', 'qubeijing'],
  ])
    expect(
      (await server.ask('POST', '/notes/_count', { query: { match: { body: { query, analyzer } } } })).response.count,
    ).toBe(1);
});

test.each([
  [{ 'filter.f.type': 'stemer' }, 'analysis.filter.f: The filter "stemer" is not supported. Did you mean "stemmer"?'],
  [
    { 'filter.f.type': 'stop', 'filter.f.stopwords_path': 'words.txt' },
    'The option "stopwords_path" of the filter "stop"',
  ],
  [{ 'filter.f.type': 'pinyin', 'filter.f.remove_duplicated_term': true }, '"remove_duplicated_term": true'],
  [{ 'tokenizer.t.type': 'pinyin', 'tokenizer.t.lowercase': false }, 'does not support "lowercase": false'],
  [{ 'normalizer.n.filter': ['stop'] }, 'In a normalizer, the filter "stop" is not supported'],
  [{ 'analyzer.a.filter': ['lowercase'] }, 'needs a "type" or a "tokenizer"'],
  [{ 'tokenizer.t.type': 'pattern', 'tokenizer.t.pattern': '(' }, 'cannot use the pattern'],
])('settings are refused by name: %j', (settings, message) => {
  expect(
    () => new Analysis(Object.fromEntries(Object.entries(settings).map(([key, value]) => [`analysis.${key}`, value]))),
  ).toThrow(message);
});

test('any chain gives tokens in the order of their positions, inside the text', () => {
  const filters = [
    ...'lowercase asciifolding stop porter_stem unique shingle ngram word_delimiter_graph cjk_bigram pinyin keyword_repeat trim'.split(
      ' ',
    ),
    { type: 'synonym_graph', synonyms: ['b, c d e', 'c d => f'], lenient: true },
  ];
  const body = fc.record({
    char_filter: fc.subarray(['html_strip', { type: 'mapping', mappings: ['b => c d'] }]),
    tokenizer: fc.constantFrom(
      'standard',
      'whitespace',
      'keyword',
      'ngram',
      'edge_ngram',
      'pattern',
      'path_hierarchy',
      'uax_url_email',
    ),
    filter: fc.array(fc.constantFrom(...filters), { maxLength: 3 }),
    text: fc
      .array(fc.constantFrom(...'b|c d|the|É| | |北京|😀|-|A1|/|<i>|&amp;'.split('|')), { maxLength: 8 })
      .map((parts) => parts.join('')),
  });
  const property = fc.property(body, (request) => {
    const { tokens } = analyzeText(request, undefined);
    for (const [index, { position, start_offset: start, end_offset: end }] of tokens.entries())
      expect([
        position >= (tokens[index - 1]?.position ?? 0),
        start >= 0 && start <= end,
        end <= request.text.length,
      ]).toEqual([true, true, true]);
  });
  fc.assert(property, runs(1000));
});

test('no text makes a simple_query_string fail', async () => {
  const text = fc.string({ unit: fc.constantFrom(...'ab 1+|-"()*~\\'), maxLength: 16 });
  const property = fc.asyncProperty(text, async (query) => {
    expect((await server.ask('POST', '/chat/_count', { query: { simple_query_string: { query } } })).status).toBe(200);
  });
  await fc.assert(property, runs(150));
});
