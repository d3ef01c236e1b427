// This release's package leaves out its declarations. These are the parts that the tagger uses.
declare module 'onnxruntime-node' {
  class Tensor {
    constructor(data: Uint8Array | Float32Array, dims: number[]);
    readonly data: Uint8Array | Float32Array;
    readonly dims: number[];
  }
  class InferenceSession {
    static create(
      model: Uint8Array,
      options: { intraOpNumThreads: number; graphOptimizationLevel: 'disabled' },
    ): Promise<InferenceSession>;
    run(inputs: Record<string, Tensor>): Promise<Record<string, Tensor>>;
  }
  const runtime: { Tensor: typeof Tensor; InferenceSession: typeof InferenceSession };
  export default runtime;
}
