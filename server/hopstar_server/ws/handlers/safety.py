"""The requests about blocks, reports and invitations to the server."""

from hopstar_protocol import safety
from hopstar_server.features import bans, blocks, reports
from hopstar_server.ws.client import Handlers

HANDLERS: Handlers = {
    safety.Block: blocks.block,
    safety.Unblock: blocks.unblock,
    safety.Blocks: blocks.listed,
    safety.Report: reports.report,
    safety.FeedbackDue: reports.feedback_due,
    safety.Feedback: reports.feedback,
    safety.Redeem: bans.redeem,
}
