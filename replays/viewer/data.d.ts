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

interface Game {
  id?: number;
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

interface Estimate {
  value: number | null;
  low: number | null;
  high: number | null;
}

interface Histogram {
  start: number;
  width: number;
  counts: number[];
}

interface Entrant {
  name: string;
  rank: number;
}

interface Results {
  wins: number;
  draws: number;
  losses: number;
}

interface Standing extends Entrant, Results {
  points: number;
  faults: number;
  share: Estimate;
  score: Estimate;
  margin: Estimate;
  adjusted?: Estimate;
  rating: Estimate;
}

interface Exhibit {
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

interface Dossier extends Entrant {
  scores: Histogram | null;
  margins: Histogram | null;
  log_us: Histogram | null;
  slowest?: { ms: number; id: number };
  trend: { games: number; share: Estimate }[];
  habits?: Habits;
  mistakes: Exhibit[];
  losses: Exhibit[];
}

interface FaultGroup {
  name: string;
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
  rules: string;
  format: string;
  seed: string;
  paired: boolean;
  shard: number;
  shards: number;
  limits: Limits;
  bot_count: number;
  games: number;
  planned?: number;
  complete: boolean;
  forfeits: number;
  short_lines: number;
  without_luck: number;
  lacks_table: boolean;
  verdict?: string;
  standings: Standing[];
  crosstable: (Entrant & { against: ((Results & { share: number }) | null)[] })[];
  faults: FaultGroup[];
  unlisted_faults: number;
  bots: Dossier[];
  replays: Game[];
}
