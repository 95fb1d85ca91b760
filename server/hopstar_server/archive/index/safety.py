"""The queries about blocks, reports and bans."""

from hopstar_server.archive import audit, bans, blocks, feedback, invitations, operators, reports


class Audit:
    record = audit.record
    page = audit.page


class Bans:
    add = bans.add
    lift = bans.lift
    note_network = bans.note_network
    listed = bans.listed


class Blocks:
    add = blocks.add
    remove = blocks.remove
    listed = blocks.listed


class Feedback:
    ask = feedback.ask
    of = feedback.of
    give = feedback.give
    summary = feedback.summary


class Invitations:
    add = invitations.add
    revoke = invitations.revoke
    listed = invitations.listed
    redeem = invitations.redeem


class Operators:
    set_secret = operators.set_secret
    require_secret = operators.require_secret
    policy = operators.policy
    switch = operators.switch
    change_words = operators.change_words
    counts = operators.counts
    find = operators.find
    drop_old = operators.drop_old


class Reports:
    has = reports.has
    add = reports.add
    page = reports.page
    made_by = reports.made_by
    mark = reports.mark


class SafetyQueries:
    audit: Audit
    bans: Bans
    blocks: Blocks
    feedback: Feedback
    invitations: Invitations
    operators: Operators
    reports: Reports
