"""The requests about a player's games, devices and data."""

from hopstar_protocol import history as history_messages
from hopstar_protocol import players as player_messages
from hopstar_server.features import history, passkeys, players, privacy, push
from hopstar_server.ws.client import Handlers

HANDLERS: Handlers = {
    history_messages.Games: history.games,
    history_messages.Opponents: history.opponents,
    history_messages.PutAway: history.put_away,
    player_messages.Link: players.link_code,
    player_messages.RecoveryCode: players.recovery_code,
    player_messages.Account: players.account,
    player_messages.RemoveDevice: players.remove_device,
    player_messages.PasskeyOptions: passkeys.options,
    player_messages.AddPasskey: passkeys.add,
    player_messages.UsePasskey: passkeys.use,
    player_messages.RemovePasskey: passkeys.remove,
    player_messages.PushKey: push.public_key,
    player_messages.Subscribe: push.subscribe,
    player_messages.Unsubscribe: push.unsubscribe,
    player_messages.Takeout: privacy.takeout,
    player_messages.Erase: privacy.erase,
}
