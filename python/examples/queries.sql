-- Queries for DuckDB on the tables of `nardy analyze --review --out tables`. Run them in the folder that holds `tables`.

-- Two views that the others share.
create view games as from 'tables/games/*.parquet';
create view seats as
select game_id, seat, [player0, player1][seat + 1] as player, rules, file, date, winner, points
from games, (values (0), (1)) as both_seats(seat);

-- Each player's results by month.
select player, strftime(date, '%Y-%m') as month, count(*) as games, count(*) filter (winner = seat) as wins,
       sum(if(winner = seat, points, -points)) as points
from seats group by all order by all;

-- How often each player takes a double.
select player, count(*) as doubles_met, avg((action != 'drop')::int) as take_rate
from 'tables/cube_actions/*.parquet' join seats using (game_id, seat)
where action in ('take', 'drop', 'beaver') group by all order by all;

-- How each opening roll is played, and how that turns out.
select rules, greatest(die1, die2) || '-' || least(die1, die2) as roll, text, count(*) as games,
       avg((plays.winner = seat)::int) as won
from 'tables/plays/*.parquet' as plays join games using (game_id)
where play = 0 group by all order by rules, roll, games desc;

-- The games that pass through a position, here the one after 8/5 6/5.
select distinct file, games.line, player0, player1
from 'tables/plays/*.parquet' join games using (game_id)
where rules = 'short' and position_key = 'sGfwATDgc/ABMA';

-- The games that are in the archive more than once. Very short games can be equal by chance.
select list(file || ':' || line) as copies from games where rolls > 6 group by fingerprint having count(fingerprint) > 1;

-- The worst mistakes. This and the later queries of losses need `--review`.
create view decisions as
select game_id, seat, line, text, best, loss from 'tables/plays/*.parquet'
union all select game_id, seat, line, action, best, loss from 'tables/cube_actions/*.parquet';
select player, file, line, text, best, loss
from decisions join seats using (game_id, seat) where loss >= 0.12 order by loss desc limit 20;

-- Every player's error rate, the worst first. Like the summary, it leaves out the forced plays.
select player, rules, count(loss) as decisions, 1000 * avg(loss) as error_rate
from (select game_id, seat, loss from 'tables/plays/*.parquet' where choices > 1
      union all select game_id, seat, loss from 'tables/cube_actions/*.parquet')
join seats using (game_id, seat) group by all order by error_rate desc;

-- Each player's PR in each phase of the game.
select player, phase, 500 * sum(loss) / count(*) filter (not obvious) as pr
from (select game_id, seat, phase, loss, obvious from 'tables/plays/*.parquet'
      union all select game_id, seat, phase, loss, obvious from 'tables/cube_actions/*.parquet')
join seats using (game_id, seat) group by all order by all;

-- The matches as a CSV file. A name that a spreadsheet would take for a formula gets an apostrophe.
create macro as_text(name) as regexp_replace(name, '^[-=+@\t\r]', '''\0');
copy (select date, as_text(event) as event, as_text(player0) as player0, score0, score1, as_text(player1) as player1,
             as_text([player0, player1][winner + 1]) as winner
      from 'tables/matches/*.parquet' order by date, time) to 'matches.csv';

-- Each player's error rate and luck by month. Luck is in thousandths of a point a roll, with its standard error.
-- Among many players and months, some will be three errors lucky by chance.
select player, strftime(date, '%Y-%m') as month, 1000 * avg(loss) filter (choices > 1) as error_rate,
       1000 * avg(luck) as luck, 1000 * stddev(luck) / sqrt(count(luck)) as luck_error
from 'tables/plays/*.parquet' join seats using (game_id, seat) group by all order by all;
