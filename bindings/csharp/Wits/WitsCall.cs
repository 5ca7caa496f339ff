using System;

namespace Wits
{
    /// <summary>One agent during one callback. As a ref struct, it cannot be kept.</summary>
    public readonly unsafe ref struct WitsCall
    {
        readonly NativeCall* _call;

        internal WitsCall(NativeCall* call) => _call = call;

        /// <summary>For the calls of <see cref="Native"/>.</summary>
        public NativeCall* Handle => _call != null ? _call : throw new InvalidOperationException("only a callback is given a WitsCall");

        public WitsEntity Entity => Native.wits_call_entity(Handle);

        /// <summary>The world's time in microseconds.</summary>
        public ulong Time => Native.wits_call_time(Handle);

        /// <summary>A stored fact, parameter or blackboard key of this agent.</summary>
        public WitsValue Get(string name)
        {
            fixed (byte* text = Utf8.OfThread.Of(name))
                return Declared(Native.wits_call_get(Handle, text), name);
        }

        public WitsValue Argument(string name)
        {
            // An argument may read a computed fact, whose callback would write over the thread's text.
            byte[] shared = Utf8.OfThread.Of(name);
            int size = Array.IndexOf(shared, (byte)0) + 1;
            Span<byte> own = size <= 256 ? stackalloc byte[size] : new byte[size];
            shared.AsSpan(0, size).CopyTo(own);
            fixed (byte* text = own)
                return Declared(Native.wits_call_argument(Handle, text), name);
        }

        /// <summary>The action's own `state`, as one T. It is zero at the start, and is hashed and saved with the world.</summary>
        public Span<T> State<T>() where T : unmanaged
        {
            void* state = Native.wits_call_state(Handle, (UIntPtr)sizeof(T));
            return state != null ? new Span<T>(state, 1) : throw new WitsException(WitsResult.ErrorFull, $"the action must declare 'state: {sizeof(T)}'");
        }

        /// <summary>Writes a blackboard key of this agent.</summary>
        public void Set(string name, WitsValue value)
        {
            fixed (byte* text = Utf8.OfThread.Of(name))
                WitsException.Check(Native.wits_call_set(Handle, text, value));
        }

        /// <summary>Holds a button until this action ends.</summary>
        public void Hold(string button)
        {
            fixed (byte* text = Utf8.OfThread.Of(button))
                WitsException.Check(Native.wits_call_hold(Handle, text));
        }

        public void Emit(string name, WitsValue value = default)
        {
            fixed (byte* text = Utf8.OfThread.Of(name))
                WitsException.Check(Native.wits_call_emit(Handle, text, value.Type == WitsType.None ? null : &value));
        }

        /// <summary>A draw from [0, 1) that is the same in every run.</summary>
        public float Random(uint purpose = 0) => Native.wits_call_random(Handle, purpose);

        /// <summary>Says that the action needs no tick for so long.</summary>
        public void Rest(float seconds) => Native.wits_call_rest(Handle, seconds);

        static WitsValue Declared(WitsValue value, string name) =>
            value.Type != WitsType.None ? value : throw new WitsException(WitsResult.ErrorName, $"the data declares no '{name}' here");
    }
}
