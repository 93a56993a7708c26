"""An application with a fault: export_orders sits in a transaction on the only connection."""
import os, threading

import leaselens
import sqlalchemy
from sqlalchemy import text

engine = leaselens.create_engine(os.environ["DATABASE_URL"], pool_size=1, max_overflow=0, pool_timeout=1)


def run(sql, **values):
    with leaselens.request("GET /search"), engine.begin() as connection:
        return connection.execute(text(sql), values).scalar()


def show_cart():
    try:
        with leaselens.request("GET /cart", request_id="cart"), engine.connect():
            print("cart served")
    except sqlalchemy.exc.TimeoutError:
        print("cart timed out")


def export_orders():
    with leaselens.request("POST /export", request_id="export"), engine.begin() as connection:
        connection.execute(text("SELECT NOW()")).all()
        victim = threading.Thread(target=show_cart)
        victim.start()
        victim.join()


print(run("SELECT :value", value="s3cret"))
for sql in ["SELECT 's3cret'", 'SELECT "s3cret"', r"SELECT 'a\'s3cret'", "SELECT 7654321987654321",
            "SELECT /* s3cret */ 1", "SELECT -- s3cret\n1", "SELECT # s3cret\n1"]:
    run(sql)
try:
    run("SELECT NOW() 's3cret' 's3cret' FROM")
except sqlalchemy.exc.ProgrammingError as error:
    print("driver quoted it:", "s3cret" in str(error.orig))
with engine.connect() as broken:
    broken.invalidate()
export_orders()
