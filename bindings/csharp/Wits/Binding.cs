using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Wits
{
    public delegate WitsStatus WitsAction(WitsCall call);
    public delegate void WitsAbort(WitsCall call);
    public delegate WitsValue WitsFact(WitsCall call);

    /// <summary>Sets each ray's Fraction: the share of the way to the first hit, or 1 for none.</summary>
    public delegate void WitsRayCaster(Span<WitsRay> rays);

    /// <summary>IL2CPP and Mono know this by its name, and compile an entry point for the method ahead of time.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    /// <summary>Leads from C to a game's delegates. C only ever calls static methods, as IL2CPP requires.</summary>
    sealed unsafe class Binding
    {
        static readonly List<Delegate> Kept = new List<Delegate>();

        public static readonly IntPtr StartPointer = PointerTo<WitsActionFn>(OnStart);
        public static readonly IntPtr TickPointer = PointerTo<WitsActionFn>(OnTick);
        public static readonly IntPtr AbortPointer = PointerTo<WitsAbortFn>(OnAbort);
        public static readonly IntPtr FactPointer = PointerTo<WitsFactFn>(OnFact);
        public static readonly IntPtr RaysPointer = PointerTo<WitsRaysFn>(OnRays);
        public static readonly IntPtr LogPointer = PointerTo<WitsLogFn>(OnLog);

        public WitsAction? Start, Tick;
        public WitsAbort? Abort;
        public WitsFact? Fact;
        public WitsRayCaster? Rays;
        public Action<string>? Log;
        readonly WitsWorld _world;

        public Binding(WitsWorld world) => _world = world;

        static IntPtr PointerTo<T>(T method) where T : Delegate
        {
            Kept.Add(method);
            return Marshal.GetFunctionPointerForDelegate<T>(method);
        }

        static Binding Of(void* user) => (Binding)GCHandle.FromIntPtr((IntPtr)user).Target;

        [MonoPInvokeCallback(typeof(WitsActionFn))]
        static WitsStatus OnStart(void* user, NativeCall* call)
        {
            try { return Of(user).Start!(new WitsCall(call)); }
            catch (Exception thrown) { Of(user)._world.ThrowLater(thrown); }
            return WitsStatus.Failure;
        }

        [MonoPInvokeCallback(typeof(WitsActionFn))]
        static WitsStatus OnTick(void* user, NativeCall* call)
        {
            try { return Of(user).Tick!(new WitsCall(call)); }
            catch (Exception thrown) { Of(user)._world.ThrowLater(thrown); }
            return WitsStatus.Failure;
        }

        [MonoPInvokeCallback(typeof(WitsAbortFn))]
        static void OnAbort(void* user, NativeCall* call)
        {
            try { Of(user).Abort!(new WitsCall(call)); }
            catch (Exception thrown) { Of(user)._world.ThrowLater(thrown); }
        }

        [MonoPInvokeCallback(typeof(WitsFactFn))]
        static void OnFact(void* user, NativeCall* call, WitsPayload* value)
        {
            try { *value = Of(user).Fact!(new WitsCall(call)).As; }
            catch (Exception thrown) { Of(user)._world.ThrowLater(thrown); }
        }

        [MonoPInvokeCallback(typeof(WitsRaysFn))]
        static void OnRays(void* user, WitsRay* rays, uint count)
        {
            try { Of(user).Rays!(new Span<WitsRay>(rays, (int)count)); }
            catch (Exception thrown) { Of(user)._world.ThrowLater(thrown); }
        }

        [MonoPInvokeCallback(typeof(WitsLogFn))]
        static void OnLog(void* user, byte* message)
        {
            try { Of(user).Log!(Utf8.Read(message)); }
            catch (Exception thrown) { Of(user)._world.ThrowLater(thrown); }
        }
    }
}
