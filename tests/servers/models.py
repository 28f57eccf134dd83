"""A scripted model behind OpenAI's and Ollama's protocols."""

import json
import time

from tests.scripted import Call, Script, Text
from tests.servers.loopback import LoopbackServer, Response


class ModelServer(LoopbackServer):
    """`calls` holds every chat request, and the token counts are the sums of those reported."""

    def __init__(self, script=None, delay_seconds=0, reports_usage=True):
        super().__init__(delay_seconds=delay_seconds)
        self.script = script or Script()
        self.reports_usage = reports_usage
        self.calls = []
        self.input_tokens = self.output_tokens = 0

    def tasks(self):
        return [call.task for call in self.calls]

    def chat(self, request, cap):
        call = Call(request.body["messages"], request)
        self.calls.append(call)
        time.sleep(self.delay_seconds)
        reply = self.script.reply(call)
        if isinstance(reply, Response):
            return reply
        if cap and len(reply.content) > 4 * cap:
            reply = Text(reply.content[: 4 * cap], finish="length")
        used = sum(len(one["content"]) for one in call.messages) // 4, len(reply.content) // 4
        with self.lock:
            self.input_tokens += used[0]
            self.output_tokens += used[1]
        return self.wrap(request.body["model"], reply, used)


class OpenAIServer(ModelServer):
    """Serves with or without /v1 after its `url`."""

    model = "openai:gpt-5.4-mini"
    served = ({"id": "gpt-5.4-mini", "object": "model", "owned_by": "openai"},)

    @property
    def environment(self):
        return {"OPENAI_BASE_URL": f"{self.url}/v1", "OPENAI_API_KEY": "sk-dummy-0123456789abcdef"}

    def respond(self, request):
        if request.path.endswith("/models"):
            return Response(body={"object": "list", "data": list(self.served)})
        if not request.path.endswith("/chat/completions"):
            return Response(404, {"error": {"message": "Unknown path"}})
        body = request.body
        return self.chat(request, body.get("max_completion_tokens") or body.get("max_tokens"))

    def wrap(self, model, reply, used):
        message = {"role": "assistant", "content": reply.content}
        body = {
            "id": "chatcmpl-1",
            "object": "chat.completion",
            "created": 0,
            "model": model,
            "choices": [{"index": 0, "message": message, "finish_reason": reply.finish}],
        }
        if self.reports_usage:
            counts = {"prompt_tokens": used[0], "completion_tokens": used[1]}
            body["usage"] = {**counts, "total_tokens": sum(used)}
        return Response(body=body)


class OllamaServer(ModelServer):
    model = "ollama:test-model"

    def __init__(self, *args, parameters=8_000_000_000, context_tokens=32_768, **options):
        super().__init__(*args, **options)
        self.facts = {"general.parameter_count": parameters, "llama.context_length": context_tokens}
        self.installed = {"test-embedder": ["embedding"], "test-model": ["completion"]}

    @property
    def environment(self):
        return {"OLLAMA_HOST": self.url}

    def respond(self, request):
        if request.path == "/api/tags":
            return Response(body={"models": [{"model": f"{one}:latest"} for one in self.installed]})
        name = request.body.get("model", "").removesuffix(":latest")
        if name not in self.installed:
            return Response(404, {"error": f"model '{name}' not found"})
        if request.path == "/api/show":
            return Response(body={"model_info": self.facts, "capabilities": self.installed[name]})
        return self.chat(request, request.body["options"].get("num_predict"))

    def wrap(self, model, reply, used):
        def line(content, **rest):
            message = {"role": "assistant", "content": content, "thinking": reply.thinking}
            return json.dumps({"model": model, "message": message, **rest}).encode() + b"\n"

        half = len(reply.content) // 2
        counts = {"prompt_eval_count": used[0], "eval_count": used[1]} if self.reports_usage else {}
        lines = [
            line(reply.content[:half], done=False),
            line(reply.content[half:], done=False),
            line("", done=True, done_reason=reply.finish, **counts),
        ]
        return Response(body=iter(lines), headers={"Content-Type": "application/x-ndjson"})
