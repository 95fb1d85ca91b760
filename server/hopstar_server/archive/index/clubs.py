"""The queries about clubs."""

from hopstar_server.archive import club_cards, club_members, club_pages, clubs


class Clubs:
    create = clubs.create
    configure = clubs.configure
    delete = clubs.delete
    orphans = clubs.orphans


class ClubCards:
    names = club_cards.names
    add = club_cards.add
    cards = club_cards.cards
    replace = club_cards.replace


class ClubMembers:
    look = club_members.look
    join = club_members.join
    rename = club_members.rename
    set_role = club_members.set_role
    remove = club_members.remove
    erase = club_members.erase


class ClubPages:
    organises = club_pages.organises
    page = club_pages.page


class ClubQueries:
    clubs: Clubs
    club_cards: ClubCards
    club_members: ClubMembers
    club_pages: ClubPages
