import type { Design } from './design.ts';
import { addOuterProduct, Precision } from './precision.ts';
import { PRIORS, type Priors } from './priors.ts';

/** What EM estimates. */
export interface Parameters {
  /** μ by column, then m, c and γ, then b by intercept. */
  means: Float64Array;
  /** τ²: how much the weights differ between aspects. */
  spread: number;
  /** σ²: the variance of a rating that no opinion explains. */
  noise: number;
  /** ρ: how much a weight differs between reviewers, as a share of σ². */
  taste: number;
}

/** What one pass over the reviews gives. With t = 1 + ρ·n, a review's variance is σ²·t. */
export interface Expectations {
  /** Of the log posterior, by `means`. */
  gradient: Float64Array;
  /** Σ e²/t. */
  squares: number;
  /** Σ n/t, then the same times e²/t, then Σ (n/t)². */
  load: number;
  loadedSquares: number;
  squaredLoad: number;
}

/**
 * A review with n opinions o, each 1 or −1, has the rating
 *
 *   y ~ N(b + μᵀx, σ² + oᵀΣo)     Σ = ρσ²I     μ ~ N(m, τ²I)     x = (o − c·|o|)·(n/n̄)^−γ
 *
 * so a complaint may cost more than praise earns (c), and a long review's opinions weigh less each (γ).
 */
export class RatingModel {
  readonly design: Design;
  readonly priors: Priors;
  /** Places in `means`. */
  readonly typical: number;
  readonly asymmetry: number;
  readonly dilution: number;
  readonly firstIntercept: number;
  readonly size: number;
  readonly reviews: number = 0;
  /** Rated opinions, by column. */
  readonly opinions: Float64Array;
  /** log(n/n̄), by n. n̄ is the geometric mean over opinions, so that μ is the weight of a usual one. */
  readonly #logLength: number[];
  /** Room for one row's slopes, and their places in `means`. */
  readonly #places: Int32Array;
  readonly #slopes: Float64Array;

  constructor(design: Design, priors = PRIORS) {
    const { rows, columns, start, column, opinion, praises, complaints, reviews } = design;
    this.design = design;
    this.priors = priors;
    this.typical = columns;
    this.asymmetry = columns + 1;
    this.dilution = columns + 2;
    this.firstIntercept = columns + 3;
    this.size = this.firstIntercept + design.intercepts;
    this.opinions = new Float64Array(columns);
    this.#places = new Int32Array(this.size + 1);
    this.#slopes = new Float64Array(this.size + 1);
    const opinionsByLength = [0];
    for (let row = 0; row < rows; row++) {
      const length = praises[row] + complaints[row];
      while (opinionsByLength.length <= length) opinionsByLength.push(0);
      opinionsByLength[length] += reviews[row] * length;
      this.reviews += reviews[row];
      for (let entry = start[row]; entry < start[row + 1]; entry++) {
        this.opinions[column[entry]] += reviews[row] * Math.abs(opinion[entry]);
      }
    }
    const logs = opinionsByLength.map((_, length) => Math.log(Math.max(length, 1)));
    const usual =
      opinionsByLength.reduce((sum, count, length) => sum + count * logs[length], 0) /
      opinionsByLength.reduce((sum, count) => sum + count);
    this.#logLength = logs.map((log) => log - usual);
  }

  /** (n/n̄)^−γ, by n. */
  dilutions({ means }: Parameters): number[] {
    return this.#logLength.map((log) => Math.exp(-means[this.dilution] * log));
  }

  /**
   * The E step. Each review's own weights are integrated out, which leaves its residual e and its
   * variance. `half`, if given, receives half of the precision of `means`; `residuals` each row's e.
   */
  expect(parameters: Parameters, half?: Float64Array, residuals?: Float64Array): Expectations {
    const { rows, start, column, opinion, praises, complaints, intercept, rating, reviews } = this.design;
    const { means, noise, taste } = parameters;
    const { asymmetry, dilution, firstIntercept, size } = this;
    const c = means[asymmetry];
    const dilutions = this.dilutions(parameters);
    const gradient = new Float64Array(size);
    const [places, slopes] = [this.#places, this.#slopes];
    let squares = 0;
    let load = 0;
    let loadedSquares = 0;
    let squaredLoad = 0;

    for (let row = 0; row < rows; row++) {
      const from = start[row];
      const to = start[row + 1];
      let signed = 0;
      let unsigned = 0;
      for (let entry = from; entry < to; entry++) {
        signed += means[column[entry]] * opinion[entry];
        unsigned += means[column[entry]] * Math.abs(opinion[entry]);
      }
      const length = praises[row] + complaints[row];
      const scale = dilutions[length];
      const base = firstIntercept + intercept[row];
      const effect = scale * (signed - c * unsigned);
      const residual = rating[row] - means[base] - effect;
      const inverse = 1 / (1 + taste * length);
      const trust = reviews[row] * inverse;
      const rowLoad = length * inverse;
      squares += trust * residual * residual;
      load += reviews[row] * rowLoad;
      loadedSquares += trust * residual * residual * rowLoad;
      squaredLoad += reviews[row] * rowLoad * rowLoad;
      if (residuals) residuals[row] = residual;

      const weight = trust / noise;
      const pull = weight * residual;
      const byAsymmetry = -scale * unsigned;
      const byDilution = -effect * this.#logLength[length];
      gradient[base] += pull;
      gradient[asymmetry] += pull * byAsymmetry;
      gradient[dilution] += pull * byDilution;
      for (let entry = from; entry < to; entry++) {
        gradient[column[entry]] += pull * scale * (opinion[entry] - c * Math.abs(opinion[entry]));
      }
      if (half === undefined) continue;

      let count = 0;
      for (let entry = from; entry < to; entry++) {
        places[count] = column[entry];
        slopes[count++] = scale * (opinion[entry] - c * Math.abs(opinion[entry]));
      }
      places[count] = asymmetry;
      slopes[count++] = byAsymmetry;
      places[count] = dilution;
      slopes[count++] = byDilution;
      places[count] = base;
      slopes[count++] = 1;
      addOuterProduct(half, size, places, slopes, count, weight);
    }
    this.#addPriors(parameters, gradient, half);
    return { gradient, squares, load, loadedSquares, squaredLoad };
  }

  /** The E step, with the precision of `means`. */
  linearize(parameters: Parameters, residuals?: Float64Array): Expectations & { precision: Precision } {
    const half = new Float64Array(this.size * this.size);
    return { ...this.expect(parameters, half, residuals), precision: new Precision(half, this.size) };
  }

  #addPriors({ means, spread }: Parameters, gradient: Float64Array, half?: Float64Array): void {
    const { typical, size, priors } = this;
    for (let place = 0; place < typical; place++) {
      const pull = (means[place] - means[typical]) / spread;
      gradient[place] -= pull;
      gradient[typical] += pull;
      if (half === undefined) continue;
      half[place * size + place] += 0.5 / spread;
      half[typical * size + typical] += 0.5 / spread;
      half[typical * size + place] -= 1 / spread;
    }
    const add = (place: number, pull: number, precision: number) => {
      gradient[place] -= pull;
      if (half) half[place * size + place] += precision / 2;
    };
    const addNormal = (place: number, { mean, deviation }: Priors['typical']) =>
      add(place, (means[place] - mean) / deviation ** 2, 1 / deviation ** 2);
    addNormal(typical, priors.typical);
    addNormal(this.dilution, priors.dilution);
    for (let place = this.firstIntercept; place < size; place++) addNormal(place, priors.intercept);

    const { most, weight, perReview } = priors.asymmetry;
    const c = means[this.asymmetry];
    const hold = 2 * (weight + perReview * this.reviews);
    const room = most * most - c * c;
    add(this.asymmetry, (hold * c) / room, (hold * (most * most + c * c)) / (room * room));
  }
}
