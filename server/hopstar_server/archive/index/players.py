"""The queries about players and their games."""

from hopstar_server.archive import (
    erasures,
    games,
    history,
    outbox,
    passkeys,
    players,
    rights,
    upkeep,
)


class Erasures:
    erase_self = erasures.erase_self
    erase_player = erasures.erase_player
    erase_room = erasures.erase_room
    pending = erasures.pending
    require_own_game = erasures.require_own_game
    is_known = erasures.is_known
    is_pending = erasures.is_pending
    finish = erasures.finish


class Games:
    save = games.save
    remove = games.remove
    log = games.log
    tips = games.tips


class History:
    page = history.page
    current = history.current
    rated_in_play = history.rated_in_play
    put_away = history.put_away
    opponents = history.opponents
    to_challenge = history.to_challenge


class Outbox:
    subscribe = outbox.subscribe
    unsubscribe = outbox.unsubscribe
    next_send_at = outbox.next_send_at
    take = outbox.take
    finish = outbox.finish


class Passkeys:
    begin = passkeys.begin
    add = passkeys.add
    find = passkeys.find
    use = passkeys.use
    remove = passkeys.remove


class Players:
    add_code = players.add_code
    link = players.link
    account = players.account
    remove_device = players.remove_device
    ids_of = players.ids_of
    aliases = players.aliases
    mark_published = players.mark_published


class Upkeep:
    archive_id = upkeep.archive_id
    setting = upkeep.setting
    drop_old = upkeep.drop_old
    find = upkeep.find


class Rights:
    aliases = rights.aliases
    mark_published = rights.mark_published


class PlayerQueries:
    erasures: Erasures
    games: Games
    history: History
    outbox: Outbox
    passkeys: Passkeys
    players: Players
    rights: Rights
    upkeep: Upkeep
