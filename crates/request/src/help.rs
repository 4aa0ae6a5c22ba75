//! What `--help` says below each question's flags.

pub(crate) const RUN: &str = "\
Plays 1,000,000 games unless told otherwise, and writes tables and charts to playtest-out/SCENARIO.

Examples:
  playtest run sittang
  playtest run sittang --policy ruthless --set hazards.chaung.air=70
  playtest run my-rewrite.toml --precision survival=0.1%
  playtest run guru --games 10k --rows csv --out guru-games";

pub(crate) const COMPARE: &str = "\
Everything compared plays the same dice, and is set against the first. With one scenario and no policy named, all
the built-in policies are ranked; in a battle each plan meets each of the enemy's. --games is for each of them.

Examples:
  playtest compare sittang --out policies
  playtest compare sittang --policy selfless --policy ruthless
  playtest compare sittang my-rewrite.toml --metric drowned
  playtest compare guru";

pub(crate) const SWEEP: &str = "\
One key gives curves, with a line for each policy named; two keys give a heat map. --games is for each point.

Examples:
  playtest sweep sittang --vary energy.start=15..22 --target survival=48%
  playtest sweep sittang --vary calendar.start --policy selfless --policy ruthless --out start-date
  playtest sweep sittang --vary energy.start=16,18,20 --vary combat.lethality=50..200:25 --out map";

pub(crate) const SENSITIVITY: &str = "\
Moves each number alone to both ends of its plausible range, and each ruling to its other readings. --games is for
each setting of the twenty that matter most; the rest get fewer. With --assumed it is for each set of guesses.

Examples:
  playtest sensitivity sittang --out tornado
  playtest sensitivity sittang --metric face --vary \"hazards.*\"
  playtest sensitivity sittang --assumed --policy selfless --policy ruthless
  playtest sensitivity guru --assumed --claim \"british_win>=60%\"";

pub(crate) const TUNE: &str = "\
Looks for the gentlest edit, which keeps each table's order and proportions, and for the edit of fewest cells. Confirms each on
100,000 fresh games (Tibet: 30,000) unless told otherwise. Writes the first as tuned.toml, which `playtest run` accepts, to playtest-out/SCENARIO-tune.

Examples:
  playtest tune sittang --target survival=65% --vary \"hazards.*\"
  playtest tune sittang --target survival=75% --vary \"hazards.*\" --fewest
  playtest tune sittang --target survival=48% --target face=8..12 --vary \"hazards.*\" --vary energy.start=12..24
  playtest tune sittang --target survival=60% --vary \"energy.*\" --against best
  playtest tune guru --target british_win=50% --vary \"forces.*\" --tolerance 2%";

pub(crate) const OPTIMISE: &str = "\
Searches a policy's knobs, switches and route, and confirms the best on 50,000 fresh games (Tibet: 15,000)
unless told otherwise. Writes policy.toml to playtest-out/SCENARIO-optimise. A key given with --set is held.

Examples:
  playtest optimise sittang --maximise face
  playtest optimise sittang --maximise survival --require \"officer_survives>=60%\"
  playtest optimise sittang --minimise drowned --set policy.route=shortest
  playtest optimise guru --side tibetan
  playtest optimise guru --side both";

pub(crate) const AUDIT: &str = "\
Changes each decision, price and number in turn, and replays the same dice under the built-in policies and
any that you name. --games is the size of each experiment: 50,000 (Tibet: 10,000) unless told otherwise.

Examples:
  playtest audit sittang
  playtest audit sittang --set scoring.points.launcher=0
  playtest audit my-rewrite.toml --games 200k --out audit";

pub(crate) const LEVELS: &str = "\
Finds the edges on 100,000 games (Tibet: 30,000) unless told otherwise, and confirms the shares on as many
fresh ones. For face it writes levels.toml, which `playtest run` accepts, to playtest-out/SCENARIO-levels.

Examples:
  playtest levels sittang --share disgrace=20% --share honourable=70% --share legend=10%
  playtest levels bring-them-home --policy selfless --step 5
  playtest levels guru --metric british_losses --share cheap=25%,fair=50%,dear=25%";

pub(crate) const BREAKDOWN: &str = "\
Plays 1,000,000 games (Tibet: 100,000) unless told otherwise. In a condition a share such as survival runs from 0 to 100.

Examples:
  playtest breakdown sittang
  playtest breakdown sittang --by crossing_date --where \"win == 0\"
  playtest breakdown sittang --by fights --by energy_at_bank --metric drowned --out river
  playtest breakdown guru --by maxim_lost_turn
  playtest breakdown playtest-out/sittang/games.parquet --by face";

pub(crate) const CHECK: &str = "\
Says whether your real games would be ordinary under these rules and players. Record any columns that you like.
With --vary it writes calibrated.toml, which `playtest run` accepts, to playtest-out/SCENARIO-check.
--games is how many simulated games yours are held against: 200,000 (Tibet: 40,000) unless told otherwise.

Examples:
  playtest check sittang my-games.csv --template
  playtest check sittang my-games.csv --policy selfless --out my-check
  playtest check sittang my-games.xlsx --sheet Club --vary combat.lethality=50..300";

pub(crate) const PARAMS: &str = "\
Any key listed here can be set in a scenario file or with --set, and varied with sweep or tune.

Examples:
  playtest params sittang
  playtest params sittang \"hazards.*.air\"
  playtest params guru --assumed --out guru-numbers";

pub(crate) const REPLAY: &str = "\
Game N is row N of `playtest run` with the same rules and seed. The words median, best and worst search
the first 10,000 games, or --games of them. With --out, the text and any pictures are saved.

Examples:
  playtest replay sittang --game 17
  playtest replay sittang --game worst --policy careless
  playtest replay guru --game median --out one-battle";

pub(crate) const LIST: &str = "\
Examples:
  playtest list
  playtest list guru --json";
