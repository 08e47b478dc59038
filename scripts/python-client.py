"""Uses Python's Elasticsearch client, its helpers and its DSL against the server whose URL is given."""

import sys
from datetime import datetime, timezone

from elasticsearch import ConflictError, Elasticsearch, helpers
from elasticsearch import dsl

client = Elasticsearch(sys.argv[1])
dsl.connections.add_connection("default", client)


class Reaction(dsl.InnerDoc):
    emoji = dsl.Keyword()
    user = dsl.Keyword()


class Message(dsl.Document):
    room = dsl.Keyword()
    at = dsl.Date()
    client = dsl.Ip()
    edits = dsl.Integer()
    body = dsl.Text(analyzer=dsl.analyzer("folded", tokenizer="standard", filter=["lowercase", "asciifolding"]))
    reactions = dsl.Nested(Reaction)

    class Index:
        name = "messages"
        settings = {"number_of_shards": 2}


def messages():
    for n in range(1200):
        at = datetime(2024, 3, 1 + n % 4, tzinfo=timezone.utc)
        body = "on time" if n % 10 else "at the Café"
        yield Message(meta={"id": n}, room=f"r{n % 3}", at=at, client=f"10.0.{n % 2}.1", edits=0, body=body).to_dict(True)


# The second call finds the index, and compares its settings and mappings.
Message.init()
Message.init()
assert helpers.bulk(client, messages(), chunk_size=500) == (1200, [])
assert all(ok for ok, _ in helpers.parallel_bulk(client, messages(), chunk_size=100))
assert len({hit["_id"] for hit in helpers.scan(client, index="messages", size=250)}) == 1200
assert helpers.reindex(client, "messages", "copy", query={"query": {"term": {"room": "r0"}}})[0] == 400

first, stale = Message.get(id="10"), Message.get(id="10")
first.reactions.append(Reaction(emoji="+1", user="ann"))
first.save()
try:
    stale.update(body="lost")
    raise AssertionError("a stale update was taken")
except ConflictError:
    pass
first.update(script="ctx._source.edits += params.by", by=2)
assert Message.get(id="10").edits == 2
assert [message is not None for message in Message.mget(["1", "absent"])] == [True, False]

search = Message.search().query("match", body="cafe").filter("term", client="10.0.0.0/24").sort("-at")
search.aggs.bucket("days", "date_histogram", field="at", calendar_interval="day", min_doc_count=1)
response = search.execute()
assert [bucket.doc_count for bucket in response.aggregations.days.buckets] == [60, 60]
assert Message.search().query("nested", path="reactions", query=dsl.Q("term", reactions__user="ann")).count() == 1
assert sum(1 for _ in Message.search().filter("term", room="r1").iterate()) == 400

changing = dsl.UpdateByQuery(index="messages").filter("term", room="r2").script(source="ctx._source.room = 'hall'")
assert changing.execute().updated == 400
assert Message.search().filter("term", room="hall").delete().deleted == 400
Message._index.as_composable_template("messages", "messages-*").save()
client.index(index="messages-2", document={"client": "::1"})
assert client.indices.get_mapping(index="messages-2")["messages-2"]["mappings"]["properties"]["client"] == {"type": "ip"}
print("Python's client, helpers and DSL work.")
