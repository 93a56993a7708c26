// An application with a fault: exportOrders never releases the only connection.
const pg = require('pg');
const { createPool, request } = require('leaselens.cjs');

const pool = createPool({ max: 1, connectionTimeoutMillis: 1000 });
const search = (...query) => request('GET /search', () => pool.query(...query));

async function exportOrders() {
  const client = await pool.connect();
  await client.query('SELECT now()');
  return client;
}

async function everyWayToQuery() {
  const client = await pool.connect();
  await new Promise((done) => client.query('SELECT version()', done));
  await new Promise((done) => client.query(new pg.Query('SELECT current_user')).on('end', done));
  await client.query('SET statement_timeout = 10');
  await client.query({ text: 'SELECT pg_sleep($1)', values: [5] }).catch((error) => console.log(error.code));
  client.release(true);
}

async function main() {
  console.log((await search('SELECT $1::text AS value', ['s3cret'])).rows[0].value);
  for (const sql of ["SELECT 's3cret'", 'SELECT $$s3cret$$', 'SELECT $a$s3cret$a$', "SELECT E'a\\'s3cret'",
    'SELECT 7654321987654321', 'SELECT /* s3cret */ 1', 'SELECT -- s3cret\n1']) {
    await search(sql);
  }
  await search("SELECT 's3cret'::int").catch((error) => console.log('driver quoted it:', /s3cret/.test(error.message)));
  await request('GET /admin', everyWayToQuery);

  const leaked = await request('POST /export', exportOrders, { id: 'export' });
  await request('GET /cart', () => pool.query('SELECT now()'), { id: 'cart' }).catch(() => console.log('cart timed out'));
  await leaked.end();
}

main();
