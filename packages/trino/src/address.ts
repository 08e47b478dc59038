import { OrdinalError } from '@ordinaldb/runtime';

const FORM = 'trino://user@host:port/catalog/schema';

export interface Address {
  readonly origin: string;
  readonly user: string;
  readonly catalog: string;
  readonly schema: string;
  readonly authorization?: string;
}

/** A password or a token is only ever sent over HTTPS, and no message repeats the URL that holds it. */
export function parseAddress(text: string): Address {
  const refuse = (problem: string): OrdinalError =>
    new OrdinalError('BAD_ARGUMENT', `The Trino URL ${problem}. Its form is ${FORM}.`);
  if (!URL.canParse(text) || /%(?![0-9a-f]{2})/i.test(text)) throw refuse('cannot be read');
  const { protocol, username, password, host, pathname, searchParams } = new URL(text);
  if (protocol !== 'trino:') throw refuse(`starts with "${protocol}"`);
  const [catalog, schema, ...more] = pathname.split('/').filter(Boolean).map(decodeURIComponent);
  if (!host || !username || !schema || more.length > 0) throw refuse('needs a user, a host, a catalog and a schema');
  const unknown = [...searchParams.keys()].find((key) => key !== 'token' && key !== 'tls');
  if (unknown) throw refuse(`has no parameter "${unknown}", only "tls" and "token"`);

  const [user, token, tls] = [decodeURIComponent(username), searchParams.get('token'), searchParams.get('tls')];
  const basic = password && `Basic ${Buffer.from(`${user}:${decodeURIComponent(password)}`).toString('base64')}`;
  const authorization = token ? `Bearer ${token}` : basic || undefined;
  if (token && !/^[!-~]+$/.test(token)) throw refuse('has a token with a space or a character outside ASCII');
  if (tls !== null && tls !== 'true' && (tls !== 'false' || authorization))
    throw refuse(`needs tls=true${authorization ? ' to send a password or a token' : ' or tls=false'}`);
  const origin = new URL(`${authorization || tls === 'true' ? 'https' : 'http'}://${host}`).origin;
  return { origin, user, catalog: catalog.toLowerCase(), schema: schema.toLowerCase(), authorization };
}
