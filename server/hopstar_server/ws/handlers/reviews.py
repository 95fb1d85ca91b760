"""The requests for the review of a record, and for a new try."""

from hopstar_protocol import replies, reviews
from hopstar_server.features import coach
from hopstar_server.node.watcher import Outgoing
from hopstar_server.ws.client import Client, Handlers


async def _review_record(client: Client, request: reviews.ReviewRecord) -> replies.Ok:
    review = await coach.review_record(client, request, lambda told: client.send(Outgoing(told)))
    return replies.ReviewOk(request.id, review.to_go, review.seats)


async def _judge(client: Client, request: reviews.Judge) -> replies.Ok:
    return reviews.JudgeOk(request.id, await coach.judge(client, request))


HANDLERS: Handlers = {reviews.ReviewRecord: _review_record, reviews.Judge: _judge}
