// The calls of src/page/wasm/exports.h by their arguments, and the JSON that some of them return.

type Pointer = number;

export interface Calls {
  allocate: [size: number];
  release: [memory: Pointer];
  message: [];
  add_module: [file: string, text: string];
  start: [bake: string | null];

  begin_table: [text: string];
  add_cell: [cell: string];
  end_row: [];
  read_table: [meet: Pointer];

  create_meet: [];
  destroy_meet: [meet: Pointer];
  set_winners: [meet: Pointer, winners: number];
  set_seed: [meet: Pointer, seed: string];
  read_link: [meet: Pointer, link: string];
  begin_contest: [meet: Pointer];
  job: [];
  job_size: [];
  prepare_job: [meet: Pointer, race: number];
  run_job: [];
  record_job: [meet: Pointer, race: number];

  outcome: [meet: Pointer];
  results_csv: [meet: Pointer];
  fragment: [meet: Pointer];

  commit: [meet: Pointer, source: string | null, time: number, now: number, secret: string];
  read_draw: [meet: Pointer, text: string];
  describe_draw: [meet: Pointer];
  check_secret: [meet: Pointer, secret: string];
  reveal: [meet: Pointer, secret: string, value: string, now: number];
  receipt: [meet: Pointer];
  recheck: [meet: Pointer, published: string | null, now: number];
  verify: [meet: Pointer, matchedPublished: boolean];

  rules: [];
  set_pick: [meet: Pointer, mode: string, first: number, second: number];
  read_book: [meet: Pointer, kernel: number, board: string, mode: string, seed: string];
  check_book: [meet: Pointer, pick: string, order: string, hash: string, payout: number];
  points: [mode: number, races: number, hits: number];
  rank: [points: number];

  open_stage: [meet: Pointer, skin: number];
  set_name_width: [marble: number, ems: number];
  set_screen: [
    width: number,
    height: number,
    covered: number,
    leastEm: number,
    theme: number,
    transparent: boolean,
    calm: boolean,
  ];
  set_minimap: [x: number, y: number, width: number, height: number];
  follow: [marble: number];
  seek: [time: number];
  play: [seconds: number];
  draw: [];
  standings: [most: number];

  draw_marble: [color: number, skin: number, size: number];
  sprite_size: [sprite: number];
  shade_sprite: [sprite: number];
  hits: [];
}

export const NO_MARBLE = -1;

export interface Look {
  color: number;
  skin: number;
}

// Places count from 0, and times are seconds.
export interface Replies {
  read_table: { notes: string; people: number; tickets: number };
  outcome: {
    seed: string;
    mode: string;
    hash: string;
    tickets: number;
    winners: number;
    heats: number;
    finalists: number;
    pick?: { hit: boolean; marbles: number[]; place: number };
    places: { name: string; title: string; time: number }[];
  };
  describe_draw: {
    address: string;
    source: string;
    value: string; // as it is spelled, once revealed
    fingerprint: string;
    time: number;
    people: number;
    tickets: number;
    winners: number;
  };
  verify: { checked: string; unchecked: string };
  rules: {
    namesBytes: number;
    receiptBytes: number;
    addressBytes: number;
    raceMarbles: number;
    marbles: string[];
    modes: { name: string; picks: number; odds: number }[];
    ranks: { title: string; skin: string; points: number }[];
  };
  open_stage: { won: number; decided: number; end: number; marbles: (Look & { name: string })[] };
  standings: { marble: number; place: number; finished: boolean }[];
}

export type Outcome = Replies["outcome"];
export type Cast = Replies["open_stage"];
