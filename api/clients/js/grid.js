// The directions and triangles of a whole planet, which its .bin file leaves out.

const CUBE = 1,
  OCTAHEDRON = 2;
const CUBE_CORNERS = [
  [1, -1, 1],
  [1, 1, -1],
  [-1, 1, 1],
];

export class Grid {
  /** @param {number} topology @param {boolean} gnomonic @param {number} n */
  constructor(topology, gnomonic, n) {
    this.topology = topology;
    this.n = n;
    this.sheets = [10, 6, 4][topology];
    this.ring = [5, 3, 4][topology];
    this.vertexCount = this.sheets * n * n + 2;
    this.eased = Array.from({ length: n + 1 }, (_, steps) => {
      const w = steps / n,
        u = 2 * w - 1;
      if (topology !== CUBE) return w - (topology === OCTAHEDRON ? 0.375 : 0.1875) * w ** 3;
      return gnomonic ? w : (1 + u / Math.sqrt(1.75 - 0.75 * u * u)) / 2;
    });
    const north = topology === CUBE ? [1, 1, 1] : [0, 1, 0],
      south = north.map((part) => -part);
    this.corners = Array.from({ length: this.sheets }, (_, k) =>
      k < this.ring
        ? [
            this.corner(0, k),
            topology === OCTAHEDRON ? south : this.corner(1, k),
            north,
            this.corner(0, k + 1),
          ]
        : [this.corner(1, k), south, this.corner(0, k + 1), this.corner(1, k + 1)],
    );
  }

  /** @param {number} lower 0 or 1 @param {number} k */
  corner(lower, k) {
    if (this.topology === CUBE)
      return lower ? CUBE_CORNERS[(k + 2) % 3].map((part) => -part) : CUBE_CORNERS[k % 3];
    const angle = (2 * Math.PI * (k + lower / 2)) / this.ring,
      y = this.topology === OCTAHEDRON ? 0 : Math.sqrt(0.2),
      across = Math.sqrt(1 - y * y);
    return [across * Math.cos(angle), lower ? -y : y, -across * Math.sin(angle)];
  }

  /** @param {number} vertex @param {number} distance @param {Float32Array} positions */
  place(vertex, distance, positions) {
    const { n, eased } = this,
      pole = vertex - this.sheets * n * n;
    const sheet = pole < 0 ? Math.floor(vertex / n / n) : pole * (this.sheets - 1);
    const i = pole < 0 ? vertex % n : pole * n,
      j = pole < 0 ? Math.floor(vertex / n) % n : n - i;
    const weights =
      this.topology === CUBE
        ? [1 - eased[i] - eased[j], eased[i], eased[j], 0]
        : [
            eased[n - Math.max(i, j)],
            eased[Math.max(i - j, 0)],
            eased[Math.max(j - i, 0)],
            eased[Math.min(i, j)],
          ];
    let x = 0,
      y = 0,
      z = 0;
    for (let corner = 0; corner < 4; corner++) {
      const at = this.corners[sheet][corner];
      x += weights[corner] * at[0];
      y += weights[corner] * at[1];
      z += weights[corner] * at[2];
    }
    const scale = distance / Math.sqrt(x * x + y * y + z * z);
    positions.set([x * scale, y * scale, z * scale], 3 * vertex);
  }

  /**
   * Column and row run to n: a sheet's far edges belong to its neighbours.
   * @param {number} sheet @param {number} i @param {number} j @returns {number}
   */
  vertex(sheet, i, j) {
    const { n, ring } = this,
      bottom = this.sheets - ring,
      next = (sheet + 1) % ring;
    if (i < n && j < n) return (sheet * n + j) * n + i;
    if (i === 0 && sheet < ring) return this.vertexCount - 2;
    if (j === 0 && sheet >= bottom) return this.vertexCount - 1;
    if (i < n) return sheet < ring ? this.vertex(next, 0, n - i) : this.vertex(next, i, 0);
    return sheet < bottom ? this.vertex(sheet + ring, 0, j) : this.vertex(bottom + next, n - j, 0);
  }

  /** Fills the indices, and sums the normals. @param {import('./index.d.ts').PlanetMesh} mesh */
  connect({ positions, normals, indices, radius }) {
    /** @param {number} at @param {number} next @param {number} last */
    function addWedge(at, next, last) {
      for (let axis = 0; axis < 3; axis++) {
        const p = (axis + 1) % 3,
          q = (axis + 2) % 3,
          alongP = positions[3 * at + p],
          alongQ = positions[3 * at + q];
        normals[3 * at + axis] +=
          ((positions[3 * next + p] - alongP) * (positions[3 * last + q] - alongQ) -
            (positions[3 * next + q] - alongQ) * (positions[3 * last + p] - alongP)) /
          radius ** 2;
      }
    }
    const { n } = this,
      cube = this.topology === CUBE;
    for (let cell = 0; cell < this.sheets * n * n; cell++) {
      const sheet = Math.floor(cell / n / n),
        i = cell % n,
        j = Math.floor(cell / n) % n;
      const a = this.vertex(sheet, i, j),
        b = this.vertex(sheet, i + 1, j),
        c = this.vertex(sheet, i + 1, j + 1),
        d = this.vertex(sheet, i, j + 1);
      indices.set(
        cube && 2 * i < n !== 2 * j < n ? [a, b, d, d, b, c] : [a, c, d, a, b, c],
        6 * cell,
      );
      for (const face of cube
        ? [[a, b, c, d]]
        : [
            [a, c, d],
            [a, b, c],
          ])
        for (let k = 0; k < face.length; k++)
          addWedge(face[k], face[(k + 1) % face.length], face[(k + face.length - 1) % face.length]);
    }
  }
}
