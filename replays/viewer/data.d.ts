// The data in a page. game_data.c writes a Game, and referee/view/report_page.c a Report.
// Lists of two are by seat, and signed points are from the first seat's side.

type Faces = number[]; // 0 is a die that the record does not show

interface Limits {
  ready_ms: number; // 0 is none
  move_ms: number;
  clock: "wall" | "cpu";
}

interface Fault {
  kind: string;
  detail: string | null;
  sent: string | null;
  hint: string | null;
  last_words: string | null;
}

interface Mistake {
  loss: number;
  grave: boolean;
  played: string;
  best: string;
}

// What a seat did in a step, and its scorecard afterwards.
interface Seat {
  kept: Faces; // the hand, less the dice of `bid` or `put`
  bid?: { group: string; amount: number; got: string; change: number; dice: Faces };
  put?: { category: number; points: number; bonus: number; dice: Faces };
  mistake?: Mistake;
  points: (number | null)[];
  upper: number;
  bonus: number;
  balance: number;
  total: number;
  ms: number | null;
  stderr?: string;
}

interface Frame {
  kind: "ready" | "auction" | "scoring" | "finish";
  round: number;
  margin: number;
  expected?: number;
  luck?: number;
  groups?: { name: string; dice: Faces }[];
  tie_winner?: number;
  seats: Seat[];
}

// Among pooled games an id is not enough: these say which run it belongs to.
interface Placed {
  id?: number;
  part?: number;
  folder?: string; // quoted for the shell
}

interface Game extends Placed {
  seed?: string;
  limits?: Limits;
  status: "finished" | "forfeit" | "interrupted";
  winner?: number;
  bonus_threshold: number;
  categories: { name: string; upper: boolean }[];
  split?: { margin: number; luck: number; auction: number; puts: number[] };
  bots: { name: string; command: string | null; fault?: Fault; warnings: string[] }[];
  frames: Frame[]; // the last is the finish, or the step in which the game stopped
}

type Interval = [number | null, number | null];

// A figure, and beside it the two ends of its interval.
type Estimated<Key extends string> =
  Record<Key, number | null> & Record<`${Key}_interval`, Interval>;

interface Histogram {
  start: number;
  width: number;
  counts: number[];
}

interface Entrant {
  label: string;
  rank: number;
}

interface Results {
  wins: number;
  draws: number;
  losses: number;
}

interface Measures extends Estimated<"score" | "mean_score" | "mean_margin">,
  Partial<Estimated<"adjusted_margin">> {}

interface Standing extends Entrant, Results, Measures, Estimated<"rating"> {
  points: number;
  faults: number;
  never_started: boolean;
  // These are for a league. Versions are numbered as they were added.
  number?: number;
  added?: string | null;
  note?: string | null;
  retired?: boolean;
}

// What the page uses of `ref standings --json`. Its lists may leave bots out.
interface Standings {
  answer?: string;
  games: number;
  forfeits: number;
  complete: boolean;
  rules: string;
  format: string;
  seed: string | null;
  games_without_luck?: number;
  extended?: boolean;
  approximate_rating_intervals?: boolean;
  bots: Standing[];
  crosstable: (Results & { ranks: number[]; both_failed: number })[];
  candidates?: (Measures & { ranks: number[]; answer: string })[];
  match?: { sentence: string; resume_games: number | null };
}

interface Exhibit extends Placed {
  id: number;
  step: number;
  round: number;
  opponent: string;
  points: number;
  played?: string;
  best?: string;
}

// Means for a game.
interface Habits {
  put_loss: number;
  bid_loss: number;
  bonus_rate: number;
  findings: string[];
  categories: { category: string; loss: number }[];
}

interface BotSummary extends Entrant {
  scores: Histogram | null;
  margins: Histogram | null;
  log_us: Histogram | null;
  slowest?: { ms: number; id: number };
  trend: (Estimated<"score"> & { games: number })[];
  habits?: Habits;
  mistakes: Exhibit[];
  losses: Exhibit[];
}

interface FaultGroup extends Placed {
  label: string;
  kind: string;
  cause: string | null;
  detail: string | null;
  count: number;
  first_round: number;
  last_round: number;
  id: number;
  step: number;
  kept: boolean;
}

interface Report {
  folder: string; // quoted for the shell
  paired: boolean;
  shard: number;
  shards: number;
  limits: Limits;
  bot_count: number;
  candidate_count: number;
  planned?: number;
  short_lines: number;
  lacks_table: boolean;
  standings: Standings;
  crosstable_ranks: number[]; // of its bots, some of which may not have met
  faults: FaultGroup[];
  unlisted_faults: number;
  bots: BotSummary[];
  replays: Game[];
}
