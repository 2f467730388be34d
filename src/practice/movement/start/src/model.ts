// Tangled on purpose: this is code to practise on, not to copy.

export class Model {
  name = "";
  x = 0;
  y = 0;
  z = 0;
  m = 0;
  moved = 0;
  // keep in step with moved!
  rem = 0;

  check(x: number, y: number, z: number): boolean {
    const a = this.x - x;
    const b = this.y - y;
    const c = this.z - z;
    if (Math.sqrt(Math.sqrt(a * a + b * b) + c * c) + this.moved > this.m + 1e-9) {
      return false;
    } else {
      return true;
    }
  }
}
