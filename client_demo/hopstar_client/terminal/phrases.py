"""Everything that the terminal client says, in English and in Japanese."""

_COMMAND_LINE = {
    "needs_extra": (
        "The terminal client needs its extra: in Hopstar's folder, run pip install '.[terminal]'",
        "端末クライアントには追加パッケージが必要です。"
        "Hopstar のフォルダーで pip install '.[terminal]' を実行してください。",
    ),
    "needs_terminal": ("This command needs a terminal.", "このコマンドは端末で実行してください。"),
    "only_for_new": (
        "--preset and --seats set up a new game, so they cannot go with a room.",
        "--preset と --seats は新しいゲーム用です。部屋と一緒には指定できません。",
    ),
    "unreachable": ("{detail}", "サーバーに接続できません。{detail}"),
    "start_server": (
        "Start one with `hopstar serve`, or give --server.",
        "`hopstar serve` で起動するか、--server を指定してください。",
    ),
    "token_unusable": (
        "Cannot keep your token in {path}: {detail}.",
        "トークンを {path} に保存できません: {detail}",
    ),
    "token_damaged": (
        "{path} does not hold a token. Move it away to start as a new player.",
        "{path} の内容はトークンではありません。移動すると、新しいプレイヤーとして始められます。",
    ),
    "other_game": (
        "That room plays {game}, and the terminal shows only the Diamond Game. Open {link}",
        "この部屋のゲームは {game} です。端末ではダイヤモンドゲームだけ遊べます。"
        "ブラウザーで開いてください: {link}",
    ),
    "come_back": (
        "Your seat is kept. To return: {command}",
        "席はそのままです。戻るには: {command}",
    ),
}

_LIST = {
    "no_games": (
        "You have no games here. `hopstar play` starts one.",
        "ゲームはありません。`hopstar play` で始められます。",
    ),
    "no_current_games": (
        "No game is waiting for you. `hopstar games --all` lists the earlier ones.",
        "つづきのゲームはありません。これまでのゲームは `hopstar games --all` で見られます。",
    ),
    "pick_game": (
        "Open which (1-{count})? Enter alone quits: ",
        "どれを開きますか（1-{count}）？ Enter だけで終了: ",
    ),
    "list_name": ("{name}", "{name}"),
    "list_invited": ("You are invited", "おさそいが来ています"),
    "list_waiting": ("Not started", "開始前"),
    "list_their_turn": ("Their turn", "相手の番です"),
    "list_ended": ("Ended", "終了"),
    "list_drawn": ("Draw", "引き分け"),
    "days_left": ("{count} days left", "のこり{count}日"),
    "hours_left": ("{count} hours left", "のこり{count}時間"),
    "minutes_left": ("{count} min left", "のこり{count}分"),
}

_TABLE = {
    "online": ("connected", "接続中"),
    "offline": (" Connection lost. Reconnecting… ", " 接続が切れました。再接続しています… "),
    "move_count": ("Moves: {count}", "{count}手"),
    "watching": ("Watching: {count}", "観戦 {count}人"),
    "waiting": ("Waiting for players.", "プレイヤーを待っています。"),
    "late": (
        "Waiting for {names}. No clock runs until everyone is here.",
        "{names}を待っています。全員そろうまで、時計は動きません。",
    ),
    "invite": ("Invite:", "招待リンク:"),
    "your_turn": ("Your turn", "あなたの番です"),
    "their_turn": ("{name} to move", "{name}の番です"),
    "last_move": ("Last: {shape} {move}", "直前: {shape} {move}"),
    "skipped": ("{name} has no move, and is skipped.", "{name}は動かせる駒がないので、パスです。"),
    "open_seat": ("Open seat", "空席"),
    "cpu": ("CPU ({level})", "CPU（{level}）"),
    "level_easy": ("easy", "やさしい"),
    "level_normal": ("normal", "ふつう"),
    "level_strong": ("strong", "つよい"),
    "level_master": ("master", "たつじん"),
    "kyu": ("{count} kyu", "{count}級"),
    "dan": ("{count} dan", "{count}段"),
    "dan_numerals": ("123456789", "初二三四五六七八九"),
    "red": ("Red", "赤"),
    "yellow": ("Yellow", "黄"),
    "green": ("Green", "緑"),
    "blue": ("Blue", "青"),
    "purple": ("Purple", "紫"),
    "orange": ("Orange", "オレンジ"),
    "you": ("you", "あなた"),
    "bot": ("bot", "ボット"),
    "away": ("away", "離席中"),
    "covered": ("away, CPU plays", "CPUが代打中"),
    "resigned": ("resigned", "投了"),
    "place_1": ("1st", "1位"),
    "place_2": ("2nd", "2位"),
    "place_3": ("3rd", "3位"),
    "place_4": ("4th", "4位"),
    "place_5": ("5th", "5位"),
    "place_6": ("6th", "6位"),
    "you_win": ("You win!", "あなたの勝ちです！"),
    "wins": ("{name} wins.", "{name}の勝ちです。"),
    "you_came": ("You came {place}.", "あなたは{place}です。"),
    "you_share": ("You share {place} place.", "あなたは同点で{place}です。"),
    "share": ("1st place is shared: {names}", "同点で1位: {names}"),
    "comma": (", ", "、"),
    "tied": ("It is a draw.", "引き分けです。"),
    "ended": ("Game over.", "ゲーム終了。"),
    "ended_stalled": ("Nobody was getting closer.", "進展がないため終了。"),
    "ended_settled": ("Only CPUs were left.", "残りがCPUだけになったため終了。"),
    "ended_resigned": ("Ended by resignation.", "投了で終了。"),
    "ended_timeout": ("Time ran out.", "時間切れ。"),
    "ended_agreed": ("Ended by agreement.", "合意で終了。"),
    "ended_forfeit": ("Ended by forfeit.", "不戦敗で終了。"),
    "ended_adjudicated": ("The organiser ended it as it stood.", "主催者の判定で終了。"),
    "ended_closed": ("The operator closed the table.", "管理者が部屋を閉じたため終了。"),
    "offer_takeback": (
        "{name} asks to take a move back.",
        "{name}が「待った」をお願いしています。",
    ),
    "offer_draw": ("{name} offers a draw.", "{name}が引き分けを提案しています。"),
    "offer_other": (
        "{name} made an offer that needs a newer client.",
        "{name}の提案は、このバージョンでは表示できません。",
    ),
    "own_takeback": (
        "You asked to take a move back. {key} withdraws that.",
        "「待った」の返事を待っています。{key} で取り消します。",
    ),
    "own_draw": (
        "You offered a draw. {key} withdraws that.",
        "引き分けの返事を待っています。{key} で取り消します。",
    ),
    "accept_keys": ("y accepts, n declines.", "y: 受ける  n: 断る"),
    "decline_key": ("n declines.", "n: 断る"),
    "awaiting_answer": ("Waiting for an answer.", "返事を待っています。"),
    "declined": ("The offer was declined.", "提案は断られました。"),
    "taken_back": ("A move was taken back.", "「待った」で手を戻しました。"),
    "rematch_open": (
        "A rematch is open. Press r to join.",
        "再戦の部屋ができました。r で参加します。",
    ),
}

_CONTROLS = {
    "pick_piece": (
        "Pick a piece: arrows or Tab, then Enter. Or click, or type a move.",
        "駒を選びます: 矢印か Tab で動いて Enter。クリックや手の入力もできます。",
    ),
    "pick_destination": (
        "Pick where it goes: arrows, Tab or a click. Esc puts it back.",
        "行き先を選びます: 矢印、Tab、クリック。Esc でやめます。",
    ),
    "confirm_move": (
        "Enter or another click plays it. Tab shows the next.",
        "Enter かもう一度クリックで決定。Tab で次の候補。",
    ),
    "confirm_typed": ("Enter plays it. Esc clears.", "Enter で決定。Esc で消去。"),
    "confirm_resign": (
        "Resign? y resigns; any other key plays on.",
        "投了しますか？ y で投了、ほかのキーで続けます。",
    ),
    "key_start": ("fill with CPUs", "空席をCPUにして開始"),
    "key_takeback": ("take back", "待った"),
    "key_draw": ("offer a draw", "引き分け"),
    "key_resign": ("resign", "投了"),
    "key_rematch": ("rematch", "再戦"),
    "key_names": ("hole names", "穴の名前"),
    "key_quit": ("quit", "終了"),
    "failed_hop": ("Hop {hop}: {why}", "{hop}つ目の移動: {why}"),
}

_WHY = {
    "cannot_move": ("That piece cannot move.", "その駒は動かせません。"),
    "cannot_reach": ("The piece cannot get there.", "そこへは行けません。"),
    "malformed": ("Type a move like m5-l5 or n1-l6-j6.", "m5-l5 や n1-l6-j6 のように入力します。"),
    "unknown_hole": ("The board has no such hole.", "その名前の穴はありません。"),
    "no_piece": ("There is no piece there.", "そこに駒はありません。"),
    "not_your_piece": ("That piece is not yours.", "あなたの駒ではありません。"),
    "revisit": ("A piece may not land on a hole twice.", "同じ穴には戻れません。"),
    "occupied": ("That hole is taken.", "その穴には駒があります。"),
    "not_in_line": ("Those holes are not in a straight line.", "まっすぐにしか進めません。"),
    "step_in_chain": ("A turn is one step or hops, never both.", "1歩とジャンプは混ぜられません。"),
    "nothing_to_hop": ("There is no piece to hop over.", "飛び越す駒がありません。"),
    "too_far": (
        "Only a king hops further than over one piece.",
        "子駒が飛び越せるのは隣の1個だけです。",
    ),
    "broken_line": (
        "A king hops only an unbroken line.",
        "王駒が飛び越せるのは、すき間のない列だけです。",
    ),
    "hop_king": ("Nobody hops a king.", "王駒は飛び越せません。"),
    "foreign_tip": ("A piece may not enter another's corner.", "ほかの陣地には入れません。"),
    "foreign_stop": ("A piece may not stop in another's corner.", "ほかの陣地では止まれません。"),
    "swap_off": ("This game has no swap.", "このゲームでは入れ替えはできません。"),
    "swap_goal_not_full": (
        "Your goal must be full to swap.",
        "入れ替えは、ゴールが埋まってからです。",
    ),
    "swap_needs_own": (
        "To swap, a piece in your goal must be yours.",
        "入れ替えには、ゴールに自分の駒が必要です。",
    ),
    "swap_wrong_pieces": (
        "Swap a piece of yours outside the goal with another's in it.",
        "ゴールの外の自分の駒と、ゴールの中の相手の駒を選びます。",
    ),
    "swap_foreign": ("The other piece may not stand there.", "相手の駒はそこに置けません。"),
    "not_your_turn": ("It is not your turn.", "あなたの番ではありません。"),
    "stale": ("The game has moved on. Try again.", "局面が変わりました。もう一度どうぞ。"),
    "unknown_room": (
        "There is no such room. Check the code or link; the room may have expired.",
        "部屋が見つかりません。コードやリンクを確かめてください。期限切れかもしれません。",
    ),
    "unreadable_room": ("That room cannot be read.", "この部屋のデータを読めません。"),
    "no_free_seat": (
        "That room has no free seat. `hopstar watch` shows the game.",
        "空席がありません。`hopstar watch` で観戦できます。",
    ),
    "too_many_spectators": ("That room has too many spectators.", "観戦者がいっぱいです。"),
    "removed": (
        "The host has removed you from that room.",
        "ホストにより、この部屋には入れません。",
    ),
    "bad_key": ("That private link no longer works.", "この引き継ぎリンクはもう使えません。"),
    "not_seated": ("You have no seat here.", "あなたの席がありません。"),
    "not_host": ("Only the host can do that.", "ホストだけができる操作です。"),
    "already_started": ("The game has already started.", "ゲームはもう始まっています。"),
    "seat_is_out": ("You are already out of this game.", "あなたの対局はもう終わっています。"),
    "nothing_to_undo": ("You have no move to take back.", "戻せる手がありません。"),
    "no_draw": ("Only two people can agree a draw.", "引き分けは2人対戦のときだけです。"),
    "offer_pending": ("An offer is waiting for its answer.", "前の提案の返事を待っています。"),
    "asked_recently": ("You asked just now. Wait a little.", "少し待ってからお願いしてください。"),
    "bad_link": (
        "That code is wrong, used or too old. Get a new one on your other device.",
        "コードがちがうか、使用済みか、期限切れです。もう一方の端末で新しく作ってください。",
    ),
    "too_many_devices": (
        "That player has too many devices. Remove one first.",
        "端末が多すぎます。先にどれかを外してください。",
    ),
    "not_an_opponent": (
        "You can challenge only somebody with whom you have played.",
        "対戦したことのある相手だけをさそえます。",
    ),
    "no_archive": (
        "This server keeps no list of games or devices.",
        "このサーバーは、ゲームや端末の一覧を保存していません。",
    ),
    "archive_down": (
        "The list of games cannot be reached just now. Games go on.",
        "いまはゲームの一覧を読めません。ゲームは続けられます。",
    ),
    "rate_limited": ("Too many tries. Wait a little.", "操作が多すぎます。少し待ってください。"),
    "unavailable": ("The server is not answering.", "サーバーから応答がありません。"),
}

PHRASES = (
    _COMMAND_LINE | _LIST | _TABLE | _CONTROLS | {f"why_{key}": why for key, why in _WHY.items()}
)
