"""Scenes are little plays that bring up the bot's messages. A scene yields each message with a name."""

from tests.scenes import cup, elsewhere, friends, league, play, titles

SCENES = {
    scene.__name__: scene
    for scene in (
        play.alone,
        play.seven,
        play.ten_alone,
        play.ten_of_seven,
        play.away,
        play.feats,
        play.extremes,
        play.own,
        play.text_cards,
        play.game_night,
        play.time_up,
        play.even_deals,
        play.points,
        play.learning,
        play.teaching,
        play.pontoon,
        cup.cup_of_two,
        cup.cup_of_thirty,
        cup.weekly_cup,
        elsewhere.in_a_group,
        elsewhere.with_the_bot,
        elsewhere.without_the_bot,
        friends.home_games,
        friends.by_taps,
        friends.a_morning,
        league.reading,
        league.front_door,
        league.league,
        league.allowance,
        league.a_day,
        league.a_month,
        league.community,
        league.safekeeping,
        titles.an_absentee,
        titles.a_title,
        titles.a_held_week,
    )
}
